select
    year,
    coalesce(institution, 'all') as institution,
    study_top_id as study_region_id,
    source,
    is_used,
    sum(graduates)::bigint as graduates
from {{ ref('int_flow_sources') }}
group by all
order by all
