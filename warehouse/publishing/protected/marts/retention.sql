select
    level,
    region_id,
    year,
    is_open_cohort,
    headcount(columns(['graduates', 'stayed', 'outflow', 'inflow', 'after_migration', 'unknown'])),
    difference(inflow, outflow) as net_inflow,
    rate(if(retention_rate is null, null, stayed), graduates) as retention_rate,
    rate(graduates, graduates + unknown) as known_share,
    if(rounded(graduates) = 0, null, reason) as reason
from marts.retention
where not is_small(greatest(graduates, outflow, inflow, unknown))
