-- Which majors fell clearly below the overall placement rate in two of the last three cohorts?
with rates as (
    select
        *,
        max(placement_rate) filter (major = 'all') over (partition by cohort_year) as overall
    from {{ ref('placement_rates') }}
    where institution = 'all' and college = 'all' and degree_level = 'all' and not is_open_cohort
    qualify cohort_year > max(cohort_year) over () - 3
)

select
    major,
    count(*) filter (conf_high < overall) as cohorts_below,
    count(*) filter (conf_high < overall) >= 2 as is_on_watch,
    sum(placed) / sum(graduates) as placement_rate
from rates
where major != 'all'
group by major
order by cohorts_below desc, placement_rate asc
