with cohorts as (
    select
        cohort_year,
        count(destination) > 0 or bool_or(is_working) as has_outcomes
    from {{ ref('stg_students') }}
    group by all
),

settings as (
    select * from {{ ref('stg_settings') }}
)

select
    cohorts.cohort_year,
    case
        when cohorts.cohort_year is null then false
        when settings.open_cohorts is not null
            then list_contains(settings.open_cohorts, cohorts.cohort_year)
        else cohorts.cohort_year > coalesce(
            max(cohorts.cohort_year) filter (
                cohorts.has_outcomes and cohorts.cohort_year < settings.this_year
            ) over (),
            0
        )
    end as is_open_cohort
from cohorts
cross join settings
