select
    gradmart_build_id() as build_id,
    gradmart_started_at() as built_at,
    gradmart_version,
    is_synthetic,
    'key' in (select c.role from {{ loaded('student_columns') }} as c) as has_student_ids,
    has_own_classes,
    main_path_share
-- Not through `ref`, so that this row is there under --empty too.
from {{ loaded('settings') }}
