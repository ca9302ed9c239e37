select * from {{ fitted('run_destinations', 'trials') }}
