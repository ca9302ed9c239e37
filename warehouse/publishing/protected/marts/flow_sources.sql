select
    year,
    institution,
    study_region_id,
    source,
    is_used,
    headcount(graduates) as graduates
from marts.flow_sources
where not is_small(graduates)
