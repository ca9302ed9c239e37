select * from {{ fitted('run_analyses', 'impulse_responses') }}
