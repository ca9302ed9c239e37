select
    cohort_year,
    institution,
    college,
    major,
    degree_level,
    is_open_cohort,
    dimension,
    value,
    headcount(columns(['graduates', 'known'])),
    rate(graduates, known) as share,
    rate_low(graduates, known) as conf_low,
    rate_high(graduates, known) as conf_high,
    rate(known, base_of(known, known_share)) as known_share
from marts.outcome_breakdown
where not is_small(graduates)
