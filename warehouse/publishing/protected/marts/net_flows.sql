with pairs as (
    -- A null among small counts would show that the others are at least 1.
    select * replace (coalesce(outflow, 0) as outflow, coalesce(inflow, 0) as inflow)
    from marts.net_flows
    where not is_small(greatest(outflow, inflow))
)

select
    level,
    year,
    region_id,
    partner_id,
    unless(is_small(outflow), '7 or fewer, or not observed', rounded(outflow)) as outflow,
    unless(is_small(inflow), '7 or fewer, or not observed', rounded(inflow)) as inflow,
    difference(inflow, outflow) as net_inflow,
    unless(
        is_small(least(inflow, outflow)) or rounded(inflow) + rounded(outflow) < 25,
        'a part is 7 or fewer, or both are under 23',
        (rounded(inflow) - rounded(outflow)) / (rounded(inflow) + rounded(outflow))
    ) as effectiveness
from pairs
