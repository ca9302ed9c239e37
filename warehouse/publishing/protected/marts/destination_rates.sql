select
    cohort_year,
    institution,
    college,
    major,
    degree_level,
    is_open_cohort,
    destination,
    headcount(columns(['graduates', 'all_graduates'])),
    rate(graduates, all_graduates) as rate,
    rate_low(graduates, all_graduates) as conf_low,
    rate_high(graduates, all_graduates) as conf_high,
    rate(graduates, known) as rate_of_known,
    rate(known, all_graduates) as known_share
from (select
    *,
    part_of(all_graduates, known_share) as known
from marts.destination_rates)
where not is_small(known) and destination in (from named_destinations)
