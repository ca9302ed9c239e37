select * from {{ fitted('run_analyses', 'descriptives') }}
