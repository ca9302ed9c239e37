select * from {{ fitted('run_analyses', 'models') }}
