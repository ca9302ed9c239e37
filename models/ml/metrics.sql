select * from {{ fitted('run_analyses', 'metrics') }}
union all by name
select * from {{ fitted('run_forecasts', 'metrics') }}
union all by name
select * from {{ fitted('run_destinations', 'metrics') }}
