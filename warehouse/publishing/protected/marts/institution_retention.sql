select
    institution,
    year,
    region_id,
    is_open_cohort,
    headcount(columns(['graduates', 'stayed', 'unknown'])),
    rate(stayed, graduates) as retention_rate,
    rate(graduates, graduates + unknown) as known_share
from marts.institution_retention
where graduates is null or not is_small(greatest(graduates, unknown))
