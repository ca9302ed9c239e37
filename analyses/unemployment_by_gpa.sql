-- How does unemployment vary with grades? Fifths of GPA are taken within each cohort.
with graduates as (
    select
        destination,
        ntile(5) over (partition by cohort_year order by gpa_mean, student_id) as gpa_fifth
    from {{ ref('student_features') }}
    where destination is not null and gpa_mean is not null and not is_open_cohort
)

select
    gpa_fifth,
    count(*) as graduates,
    avg((destination = 'unemployed')::integer) as unemployed,
    avg((destination = 'further_study')::integer) as further_study
from graduates
group by gpa_fifth
order by gpa_fifth
