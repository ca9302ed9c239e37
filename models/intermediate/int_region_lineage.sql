with recursive regions as (
    select * from {{ ref('stg_regions') }}
),

ancestors as (
    select
        region_id as place_id,
        region_id,
        0 as steps
    from regions
    union
    select
        ancestors.place_id,
        regions.parent_id,
        ancestors.steps + 1 as steps
    from ancestors
    inner join regions on ancestors.region_id = regions.region_id
    where regions.parent_id != regions.region_id and ancestors.steps < 10
)

select
    ancestors.place_id,
    regions.level,
    regions.region_id,
    regions.parent_id is null as is_top_level,
    -- Beijing as a prefecture says no more than Beijing as a province.
    coalesce(regions.parent_id = regions.region_id, false) as is_own_parent
from ancestors
inner join regions on ancestors.region_id = regions.region_id
qualify
    row_number() over (partition by ancestors.place_id, regions.level order by ancestors.steps) = 1
