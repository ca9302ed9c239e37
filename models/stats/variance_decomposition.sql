select * from {{ fitted('run_analyses', 'variance_decomposition') }}
