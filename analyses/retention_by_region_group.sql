-- Do provinces in the east keep more of their graduates than those elsewhere?
select
    region_group,
    year,
    sum(stayed) / sum(graduates) as retention_rate
from {{ ref('region_panel') }}
where level = 'province' and graduates > 0
group by all
order by all
