select * from {{ fitted('run_analyses', 'spatial_global') }}
