select * from {{ fitted('run_destinations', 'fairness') }}
