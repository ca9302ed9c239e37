select * from {{ fitted('run_destinations', 'drift') }}
