select
    level,
    region_id,
    name,
    region_group,
    parent_id,
    latitude,
    longitude,
    geometry
from {{ ref('stg_regions') }}
order by level, region_id
