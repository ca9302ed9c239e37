with flows as (
    select * from {{ ref('flows') }}
    where work_region_id != 'unknown'
),

regions as (
    select
        level,
        region_id,
        coalesce(region_group, 'ungrouped') as region_group
    from {{ ref('regions') }}
    where level in (
        select grouped.level from {{ ref('regions') }} as grouped
        where grouped.region_group is not null
    )
),

totals as (
    select
        f.level,
        f.year,
        origin.region_group as study_group,
        coalesce(destination.region_group, f.work_region_id) as work_group,
        sum(f.graduates) as graduates,
        sum(if(f.study_region_id = f.work_region_id, f.graduates, 0)) as stayed
    from flows as f
    inner join regions as origin
        on f.level = origin.level and f.study_region_id = origin.region_id
    left join regions as destination
        on f.level = destination.level and f.work_region_id = destination.region_id
    group by all
)

select
    level,
    year,
    study_group,
    work_group,
    graduates::bigint as graduates,
    stayed::bigint as stayed,
    graduates / nullif(sum(graduates) over origin, 0) as share_of_origin,
    (graduates - stayed) / nullif(sum(graduates - stayed) over origin, 0) as share_of_leavers
from totals
window origin as (partition by level, year, study_group)
