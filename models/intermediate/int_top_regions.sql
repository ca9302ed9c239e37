select
    lineage.place_id,
    lineage.level,
    lineage.region_id,
    regions.name,
    regions.region_group
from {{ ref('int_region_lineage') }} as lineage
inner join {{ ref('stg_regions') }} as regions
    on lineage.level = regions.level and lineage.region_id = regions.region_id
qualify
    row_number() over (
        partition by lineage.place_id order by lineage.is_top_level desc, lineage.level asc
    ) = 1
