select
    analysis,
    subset,
    model,
    equation,
    regime,
    term,
    position,
    status,
    estimate(columns([
        'estimate', 'std_error', 'statistic', 'p_value', 'conf_low', 'conf_high', 'odds_ratio',
        'odds_ratio_low', 'odds_ratio_high'
    ]), sample_size),
    without_numbers(reason) as reason
from with_sample_size('stats.coefficients')
