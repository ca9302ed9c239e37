select
    analysis,
    subset,
    kind,
    variable,
    other_variable,
    status,
    headcount(n_obs) as n_obs,
    -- Coarser than other estimates: for two yes-or-no variables it stands for four counts.
    estimate(round(columns(['estimate', 'conf_low', 'conf_high']), 2), n_obs),
    estimate(ceil(p_value * 100) / 100, n_obs) as p_value,
    without_numbers(reason) as reason
from stats.correlations
where subset = 'all' or not is_small(n_obs)
