select * from {{ fitted('run_destinations', 'calibration') }}
