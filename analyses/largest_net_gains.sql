-- Who gains most graduates from whom, in the latest year.
with latest as (
    select * from {{ ref('net_flows') }}
    qualify year = max(year) over (partition by level)
)

select
    f.level,
    f.year,
    gainer.name as gains,
    loser.name as loses,
    f.net_inflow,
    f.effectiveness
from latest as f
inner join {{ ref('regions') }} as gainer
    on f.level = gainer.level and f.region_id = gainer.region_id
inner join {{ ref('regions') }} as loser
    on f.level = loser.level and f.partner_id = loser.region_id
where f.net_inflow > 0
order by f.net_inflow desc
limit 20
