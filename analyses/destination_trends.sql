-- Are more graduates going on to further study?
select
    cohort_year,
    destination,
    rate,
    rate - lag(rate) over (partition by destination order by cohort_year) as change_from_last,
    known_share
from {{ ref('destination_rates') }}
where
    institution = 'all'
    and college = 'all'
    and major = 'all'
    and degree_level = 'all'
    and not is_open_cohort
order by destination, cohort_year
