select * from {{ fitted('run_destinations', 'destination_predictions') }}
