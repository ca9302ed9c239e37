select * from {{ fitted('run_forecasts', 'forest_grid') }}
