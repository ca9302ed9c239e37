select * from {{ fitted('run_forecasts', 'indicator_importance') }}
