-- Whom should each counsellor see first, and why?
select
    counsellor,
    student_id,
    cohort_year,
    round(risk, 3) as risk,
    is_gpa_falling,
    reasons
from {{ ref('at_risk_students') }}
-- The risk takes no account of a destination that is already settled.
where is_top_10 and coalesce(current_status, 'unemployed') = 'unemployed'
qualify row_number() over (partition by counsellor order by rank) <= 3
order by counsellor, rank
