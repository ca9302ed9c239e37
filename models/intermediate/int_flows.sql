with sources as (
    select * from {{ ref('int_flow_sources') }}
    where is_used
),

lineage as (
    select * from {{ ref('int_region_lineage') }}
),

holders as (
    select distinct
        place_id,
        region_id
    from lineage
),

placed as (
    select
        study.level,
        study.is_top_level,
        sources.source,
        sources.year,
        sources.institution,
        study.region_id as study_region_id,
        sources.graduates,
        work.region_id is not null as is_region,
        work.region_id is not null and not work.is_own_parent as needs_level,
        -- 广东 as a place of work does not say whether a graduate of 深圳 stayed there.
        work.region_id is null and around.place_id is not null as is_too_coarse,
        case
            when work.region_id is not null then work.region_id
            when sources.work_place_id is null or around.place_id is not null then 'unknown'
            when sources.work_place_id = 'abroad' then 'abroad'
            else 'other'
        end as work_region_id
    from sources
    inner join lineage as study on sources.study_place_id = study.place_id
    left join lineage as work
        on sources.work_place_id = work.place_id and study.level = work.level
    left join holders as around
        on study.region_id = around.place_id and sources.work_place_id = around.region_id
)

select * exclude (needs_level)
from placed
-- Data on provinces says nothing of prefectures, although the municipalities are both.
qualify is_top_level or bool_or(needs_level) over (partition by level, source, year)
