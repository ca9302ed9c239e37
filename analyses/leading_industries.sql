-- Which three industries took the most of each college's last complete cohort?
with latest as (
    select * from {{ ref('outcome_breakdown') }}
    where
        dimension = 'industry'
        and institution = 'all'
        and college != 'all'
        and major = 'all'
        and degree_level = 'all'
        and not is_open_cohort
    qualify cohort_year = max(cohort_year) over ()
)

select
    college,
    value as industry,
    graduates,
    share
from latest
qualify rank() over (partition by college order by share desc) <= 3
order by college asc, share desc
