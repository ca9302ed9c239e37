{{ config(materialized='view') }}

with blanks as (
    -- A blank is a group of its own, unless the column is blank for everyone.
    select if(count(columns('^(institution|college|major|degree_level)$')) > 0, 'unknown', null)
        as "\1"
    from {{ ref('stg_students') }}
)

select
    students.* exclude (institution, college, major, degree_level),
    coalesce(students.institution, blanks.institution) as institution,
    coalesce(students.college, blanks.college) as college,
    coalesce(students.major, blanks.major) as major,
    coalesce(students.degree_level, blanks.degree_level) as degree_level
from {{ ref('stg_students') }} as students
cross join blanks
