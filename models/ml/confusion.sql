select * from {{ fitted('run_destinations', 'confusion') }}
