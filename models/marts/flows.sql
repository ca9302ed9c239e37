with regions as (
    select * from {{ ref('stg_regions') }}
),

pairs as (
    select
        level,
        year,
        study_region_id,
        work_region_id,
        is_region,
        sum(graduates)::bigint as graduates
    from {{ ref('int_flows') }}
    group by all
),

shares as (
    select
        *,
        if(work_region_id = 'unknown', null, graduates) / nullif(
            sum(graduates) filter (work_region_id != 'unknown')
                over (partition by level, year, study_region_id),
            0
        ) as share_of_origin
    from pairs
)

select
    shares.level,
    shares.year,
    shares.study_region_id,
    shares.work_region_id,
    shares.graduates,
    shares.share_of_origin,
    shares.is_region
    and shares.study_region_id != shares.work_region_id
    and coalesce(shares.share_of_origin > settings.main_path_share, false) as is_main_path,
    {{ distance_km('study', 'work') }} as distance_km,
    shares.is_region
from shares
cross join {{ ref('stg_settings') }} as settings
left join regions as study
    on shares.level = study.level and shares.study_region_id = study.region_id
left join regions as work on shares.level = work.level and shares.work_region_id = work.region_id
order by all
