with types as (
    select
        *,
        sum(graduates) filter (mobility_type != 'unknown') over origin as known,
        sum(graduates) over origin as working
    from marts.mobility_types
    window origin as (partition by level, year, study_region_id)
)

select
    level,
    year,
    study_region_id,
    mobility_type,
    headcount(graduates) as graduates,
    rate(graduates, if(mobility_type = 'unknown', null, known)) as share,
    rate(known, working) as known_share
from types
where not is_small(graduates) and not is_small(known)
