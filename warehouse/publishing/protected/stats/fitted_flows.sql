select
    analysis,
    subset,
    level,
    year,
    study_region_id,
    work_region_id,
    -- Fitted flows add up to the exact totals of each origin and destination.
    headcount(columns(['graduates', 'fitted'])),
    difference(graduates, fitted) as residual,
    unless(is_small(fitted), 'a part is 7 or fewer', rounded(graduates) / rounded(fitted)) as ratio
from stats.fitted_flows
where not is_small(graduates)
