select
    cohort_year,
    institution,
    college,
    major,
    degree_level,
    destination,
    destination_listed_as,
    count(*) as graduates
from {{ ref('int_student_groups') }}
group by all
