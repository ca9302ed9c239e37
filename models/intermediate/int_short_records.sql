with cohorts as (
    select
        institution,
        degree_level,
        cohort_year,
        median(terms_completed) as terms
    from {{ ref('student_features') }}
    where terms_completed > 0 and cohort_year is not null
    group by all
    having count(*) >= 30
),

compared as (
    select
        cohort_year,
        terms,
        max(terms) over programme as most_terms,
        max(terms) over (
            programme order by cohort_year rows between 1 following and unbounded following
        ) as later_terms
    from cohorts
    window programme as (partition by institution, degree_level)
)

select distinct cohort_year
from compared
where terms <= later_terms and terms <= most_terms - 2
