select * from {{ fitted('run_analyses', 'regimes') }}
