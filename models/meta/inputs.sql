select
    * replace (
        coalesce(sheet, 'all') as sheet,
        reused or gradmart_is_unchanged() as reused
    )
from {{ ref('load_inputs') }}
