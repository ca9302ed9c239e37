-- Is each variable becoming more clustered? Moran's I in its first and last year.
select
    level,
    variable,
    min(year) as first_year,
    max(year) as last_year,
    arg_min(value, year) as first_moran_i,
    arg_max(value, year) as last_moran_i,
    arg_max(p_value, year) as last_p_value
from {{ ref('spatial_global') }}
where analysis = 'spatial' and statistic = 'moran_i' and status = 'ok'
group by level, variable
order by last_moran_i desc
