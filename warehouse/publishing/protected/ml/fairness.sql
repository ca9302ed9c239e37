select
    model_id,
    attribute,
    group_name,
    metric,
    headcount(n_rows) as n_rows,
    share_of(n_rows, value) as value,
    share_low(n_rows, conf_low) as conf_low,
    share_high(n_rows, conf_high) as conf_high,
    share_of(all_rows, overall) as overall,
    unless(not supports_rate(n_rows), 'based on fewer than 23', differs) as differs
from (
    select
        *,
        sum(n_rows) over (partition by model_id, attribute, metric) as all_rows
    from ml.fairness
)
where not is_small(n_rows)
