select * replace (forecast - actual as error)
from {{ fitted('run_forecasts', 'cohort_forecasts') }}
