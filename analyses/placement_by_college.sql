-- Which colleges placed the fewest of the last complete cohort, and how sure can we be?
select
    institution,
    college,
    cohort_year,
    graduates,
    placement_rate,
    conf_low,
    conf_high,
    known_share
from {{ ref('placement_rates') }}
where
    institution != 'all'
    and college != 'all'
    and major = 'all'
    and degree_level = 'all'
    and not is_open_cohort
qualify cohort_year = max(cohort_year) over ()
order by placement_rate
