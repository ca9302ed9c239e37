select
    level,
    region_id,
    year,
    indicator,
    value,
    unit
from {{ ref('stg_indicators') }}
order by all
