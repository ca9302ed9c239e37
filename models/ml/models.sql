select * from {{ fitted('run_analyses', 'models') }}
union all by name
select * from {{ fitted('run_forecasts', 'models') }}
union all by name
select * from {{ fitted('run_destinations', 'models') }}
