select * from {{ fitted('run_analyses', 'classifier_comparisons') }}
