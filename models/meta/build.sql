select
    gradmart_build_id() as build_id,
    gradmart_started_at() as built_at,
    gradmart_version,
    is_synthetic,
    exists(select 1 from {{ loaded('student_columns') }} as c where c.role = 'key') as has_student_ids,
    has_own_classes
from {{ ref('stg_settings') }}
