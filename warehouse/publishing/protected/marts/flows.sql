with flows as (
    select
        *,
        sum(graduates) filter (work_region_id != 'unknown')
            over (partition by level, year, study_region_id) as known
    from marts.flows
)

select
    level,
    year,
    study_region_id,
    work_region_id,
    distance_km,
    is_region,
    headcount(graduates) as graduates,
    rate(graduates, if(work_region_id = 'unknown', null, known)) as share_of_origin,
    is_region
    and study_region_id != work_region_id
    and rounded(graduates) / rounded(known) > (select main_path_share from meta.build)
        as is_main_path
from flows
where not is_small(graduates)
