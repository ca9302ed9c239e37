select * from {{ fitted('run_destinations', 'features') }}
