select
    cohort_year,
    institution,
    college,
    major,
    degree_level,
    is_open_cohort,
    scheme,
    part,
    headcount(columns(['graduates', 'all_graduates'])),
    rate(graduates, all_graduates) as rate,
    rate(part_of(all_graduates, known_share), all_graduates) as known_share
from marts.placement_parts
where not is_small(graduates)
