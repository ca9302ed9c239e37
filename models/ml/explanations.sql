select * from {{ fitted('run_destinations', 'explanations') }}
