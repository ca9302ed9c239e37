select * from {{ fitted('run_analyses', 'correlations') }}
