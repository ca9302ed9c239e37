with flows as (
    select
        *,
        -- A migration matrix with a blank diagonal does not say that nobody stayed.
        source = 'students'
        or count(*) filter (is_diagonal) over (partition by level, source, year) > 0
            as counts_stayers
    from {{ ref('int_flows') }}
)

select
    flows.level,
    flows.is_top_level,
    flows.year,
    flows.institution,
    flows.study_region_id as region_id,
    flows.counts_stayers,
    flows.source = 'students' and cohorts.is_open_cohort as is_open_cohort,
    bool_or(flows.is_region and flows.work_region_id != flows.study_region_id) as names_others,
    sum(if(flows.work_region_id = flows.study_region_id, flows.graduates, 0)) as stayed,
    sum(
        if(flows.work_region_id not in (flows.study_region_id, 'unknown'), flows.graduates, 0)
    ) as outflow,
    sum(if(flows.work_region_id = 'unknown', flows.graduates, 0)) as unknown,
    sum(if(flows.is_too_coarse or flows.is_unlinked, flows.graduates, 0)) as too_coarse
from flows
left join {{ ref('int_cohorts') }} as cohorts on flows.year = cohorts.cohort_year
group by all
