-- Which provinces gained and lost the most graduates in the latest year?
select
    name,
    year,
    graduates,
    retention_rate,
    net_inflow,
    net_inflow / nullif(graduates, 0) as net_inflow_rate
from {{ ref('region_panel') }}
where level = 'province' and net_inflow is not null
qualify year = max(year) over ()
order by net_inflow_rate desc
