select * from {{ fitted('run_destinations', 'feature_importance') }}
