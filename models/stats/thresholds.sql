select * from {{ fitted('run_analyses', 'thresholds') }}
