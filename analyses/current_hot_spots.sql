-- Each variable's hot and cold spots in its latest year, after false-discovery control.
with spots as (
    select * from {{ ref('spatial_local') }}
    where analysis = 'spatial' and statistic = 'gi_star'
    qualify year = max(year) over (partition by level, variable)
)

select
    s.level,
    s.variable,
    s.year,
    r.name,
    s.cluster,
    s.observed,
    s.z,
    s.q_value
from spots as s
inner join {{ ref('regions') }} as r on s.level = r.level and s.region_id = r.region_id
where s.cluster in ('hot_spot', 'cold_spot')
order by s.level asc, s.variable asc, s.z desc
