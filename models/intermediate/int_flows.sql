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

tops as (
    select
        place_id,
        min(level) as level
    from lineage
    where is_top_level
    group by all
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
        -- Nor does a county say so of a state, if no `parent_id` leads from one level to the other.
        work.region_id is null and study_top.level != work_top.level as is_unlinked,
        -- A move from 广州 to 深圳 stays in 广东, but is no sign that the source counts stayers.
        study.region_id = work.region_id
        and (
            sources.study_place_id = sources.work_place_id
            or study.region_id in (sources.study_place_id, sources.work_place_id)
        ) as is_diagonal,
        case
            when work.region_id is not null then work.region_id
            when sources.work_place_id is null or is_too_coarse or is_unlinked then 'unknown'
            when sources.work_place_id = 'abroad' then 'abroad'
            else 'other'
        end as work_region_id
    from sources
    inner join lineage as study on sources.study_place_id = study.place_id
    left join lineage as work
        on sources.work_place_id = work.place_id and study.level = work.level
    left join holders as around
        on study.region_id = around.place_id and sources.work_place_id = around.region_id
    left join tops as study_top on sources.study_place_id = study_top.place_id
    left join tops as work_top on sources.work_place_id = work_top.place_id
)

select * exclude (needs_level)
from placed
-- Data on provinces says nothing of prefectures, although the municipalities are both.
qualify is_top_level or bool_or(needs_level) over (partition by level, source, year)
