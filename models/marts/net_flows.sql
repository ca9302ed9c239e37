with moves as (
    select * from {{ ref('flows') }}
    where is_region and study_region_id != work_region_id
),

-- Only an origin that names nearly all its leavers' regions has observed that a flow is zero.
origins as (
    select
        level,
        year,
        study_region_id as region_id,
        0 as unlisted
    from {{ ref('flows') }}
    where work_region_id not in (study_region_id, 'abroad', 'unknown')
    group by level, year, study_region_id
    having sum(if(is_region, 0, graduates)) * 10 <= sum(graduates)
),

both_ends as (
    select
        level,
        year,
        study_region_id as region_id,
        work_region_id as partner_id,
        graduates as outflow,
        null as inflow
    from moves
    union all
    select
        level,
        year,
        work_region_id as region_id,
        study_region_id as partner_id,
        null as outflow,
        graduates as inflow
    from moves
),

pairs as (
    select
        e.level,
        e.year,
        e.region_id,
        e.partner_id,
        coalesce(sum(e.outflow), any_value(here.unlisted)) as outflow,
        coalesce(sum(e.inflow), any_value(there.unlisted)) as inflow
    from both_ends as e
    left join origins as here
        on e.level = here.level and e.year = here.year and e.region_id = here.region_id
    left join origins as there
        on e.level = there.level and e.year = there.year and e.partner_id = there.region_id
    group by all
)

select
    level,
    year,
    region_id,
    partner_id,
    outflow::bigint as outflow,
    inflow::bigint as inflow,
    (inflow - outflow)::bigint as net_inflow,
    (inflow - outflow) / nullif(inflow + outflow, 0) as effectiveness
from pairs
