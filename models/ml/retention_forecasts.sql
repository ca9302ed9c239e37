select * from {{ fitted('run_forecasts', 'retention_forecasts') }}
