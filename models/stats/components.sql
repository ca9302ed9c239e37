select * from {{ fitted('run_analyses', 'components') }}
