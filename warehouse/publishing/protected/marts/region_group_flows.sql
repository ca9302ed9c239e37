with flows as (
    select
        *,
        sum(graduates) over origin as known,
        sum(graduates - stayed) over origin as leavers
    from marts.region_group_flows
    window origin as (partition by level, year, study_group)
)

select
    level,
    year,
    study_group,
    work_group,
    headcount(columns(['graduates', 'stayed'])),
    rate(graduates, known) as share_of_origin,
    rate(graduates - stayed, leavers) as share_of_leavers
from flows
where not is_small(graduates)
