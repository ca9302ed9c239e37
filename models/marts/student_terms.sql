{{ config(materialized='view') }}

select
    student_id,
    term,
    gpa,
    credits
from {{ ref('stg_terms') }}
