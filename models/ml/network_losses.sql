select * from {{ fitted('run_forecasts', 'network_losses') }}
