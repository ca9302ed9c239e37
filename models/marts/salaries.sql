with working as (
    select
        cohort_year,
        institution,
        college,
        major,
        degree_level,
        -- Forms write 0 for "not given".
        nullif(salary, 0) as salary
    from {{ ref('int_student_groups') }}
    where is_working
),

totals as (
    select
        {{ group_keys('working') }},
        count(working.salary) as known,
        count(*) as asked,
        avg(working.salary) as mean,
        stddev_samp(working.salary) as sd,
        quantile_cont(working.salary, [0.25, 0.5, 0.75]) as quartiles
    from working
    {{ group_by_every_total('working') }}
)

select
    totals.cohort_year,
    totals.institution,
    totals.college,
    totals.major,
    totals.degree_level,
    totals.known,
    totals.mean,
    totals.sd,
    totals.quartiles[1] as lower_quartile,
    totals.quartiles[2] as median,
    totals.quartiles[3] as upper_quartile,
    totals.known / totals.asked as known_share,
    cohorts.is_open_cohort
from totals
inner join {{ ref('int_cohorts') }} as cohorts
    on totals.cohort_year is not distinct from cohorts.cohort_year
where totals.known > 0
