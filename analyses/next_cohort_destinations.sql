-- Where will the open cohorts go, and how far off have past forecasts of each share been?
select
    cohort_year,
    destination,
    forecast,
    conf_low,
    conf_high,
    avg(abs(error)) over (partition by destination) as past_mean_error
from {{ ref('cohort_forecasts') }}
where is_champion
qualify actual is null
order by cohort_year asc, forecast desc
