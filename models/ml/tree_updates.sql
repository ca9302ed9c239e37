select * from {{ fitted('run_forecasts', 'tree_updates') }}
