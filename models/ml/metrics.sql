select * from {{ fitted('run_analyses', 'metrics') }}
