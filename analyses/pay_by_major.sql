-- Which majors paid best in the last complete cohort?
select
    major,
    known as graduates_with_pay,
    lower_quartile,
    median,
    upper_quartile,
    known_share
from {{ ref('salaries') }}
where
    institution = 'all'
    and college = 'all'
    and major != 'all'
    and degree_level = 'all'
    and not is_open_cohort
qualify cohort_year = max(cohort_year) over ()
order by median desc
