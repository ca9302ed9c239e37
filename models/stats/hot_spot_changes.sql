with spots as (
    select * from {{ ref('spatial_local') }}
    where statistic = 'gi_star'
),

paired as (
    select
        analysis,
        subset,
        level,
        variable,
        year,
        region_id,
        cluster,
        z,
        lag(year) over history as previous_year,
        lag(cluster) over history as previous_cluster,
        lag(z) over history as previous_z
    from spots
    window history as (partition by analysis, subset, level, variable, region_id order by year)
)

select
    analysis,
    subset,
    level,
    variable,
    year,
    region_id,
    previous_year,
    previous_cluster,
    cluster,
    case
        when cluster is null or previous_cluster is null then 'untested'
        when cluster = previous_cluster then 'persisted'
        when cluster not in ('hot_spot', 'cold_spot') then 'faded'
        when previous_cluster not in ('hot_spot', 'cold_spot') then 'emerged'
        else 'reversed'
    end as change,
    z - previous_z as z_change
from paired
where
    previous_year is not null
    and (cluster in ('hot_spot', 'cold_spot') or previous_cluster in ('hot_spot', 'cold_spot'))
