select * from {{ fitted('run_analyses', 'factor_scores') }}
