select
    cohort_year,
    destination,
    algorithm,
    origin_year,
    is_champion,
    model_id,
    headcount(students) as students,
    share_of(students, columns(['forecast', 'whole_cohort_forecast', 'actual'])),
    share_low(students, conf_low) as conf_low,
    share_high(students, conf_high) as conf_high,
    share_of(coalesce(base_of(students, known_share), students), known_share) as known_share,
    private(error) as error
from ml.cohort_forecasts
-- A baseline repeats the last cohort's exact share, over another base.
where is_champion and not is_small(students) and destination in (from named_destinations)
