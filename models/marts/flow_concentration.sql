with leavers as (
    select * from {{ ref('flows') }}
    where work_region_id not in (study_region_id, 'unknown')
),

paths as (
    select
        level,
        year,
        coalesce(study_region_id, 'all') as origin,
        work_region_id,
        is_region,
        sum(graduates) as graduates,
        count(*) filter (where is_main_path) as main_paths
    from leavers
    group by level, year, work_region_id, is_region, rollup (study_region_id)
),

ranked as (
    select
        *,
        sum(graduates) over (partition by level, year, origin) as leavers,
        graduates / sum(graduates) over kind as share,
        row_number() over (kind order by graduates desc, work_region_id asc) as place
    from paths
    where graduates > 0
    window kind as (partition by level, year, origin, is_region)
)

select
    level,
    year,
    origin as study_region_id,
    sum(graduates)::bigint as movers,
    sum(graduates) / any_value(leavers) as named_share,
    count(*) as destinations,
    sum(main_paths)::bigint as main_paths,
    arg_min(work_region_id, place) as top_destination_id,
    max(share) as top_share,
    sum(graduates) filter (where place <= 5) / sum(graduates) as top_5_share,
    sum(share * share order by place) as herfindahl,
    1 / herfindahl as effective_destinations
from ranked
where is_region
group by level, year, origin
