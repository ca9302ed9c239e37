with counts as (
    select
        institution,
        year,
        if(bool_and(counts_stayers), sum(stayed + outflow), null)::bigint as graduates,
        if(bool_and(counts_stayers), sum(stayed), null)::bigint as stayed,
        sum(unknown)::bigint as unknown,
        arg_max(region_id, (stayed + outflow + unknown, region_id)) as region_id,
        bool_or(is_open_cohort) as is_open_cohort
    from {{ ref('int_origins') }}
    where is_top_level and institution is not null
    group by all
)

select
    institution,
    year,
    graduates,
    stayed,
    stayed / nullif(graduates, 0) as retention_rate,
    unknown,
    graduates / nullif(graduates + unknown, 0) as known_share,
    region_id,
    is_open_cohort
from counts
order by all
