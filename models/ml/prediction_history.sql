select * from {{ fitted('run_destinations', 'prediction_history') }}
