select * from {{ fitted('run_analyses', 'eigenvalues') }}
