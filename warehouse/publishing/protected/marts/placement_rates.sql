select
    cohort_year,
    institution,
    college,
    major,
    degree_level,
    is_open_cohort,
    headcount(columns(['graduates', 'known', 'placed'])),
    -- With hardly an outcome yet, a band would read as "hardly anyone is placed".
    rate(placed, if(is_small(known), 0, graduates)) as placement_rate,
    rate_low(placed, if(is_small(known), 0, graduates)) as conf_low,
    rate_high(placed, if(is_small(known), 0, graduates)) as conf_high,
    rate(known, graduates) as known_share
from (select * replace (coalesce(placed, 0) as placed) from marts.placement_rates)
where not is_small(graduates)
