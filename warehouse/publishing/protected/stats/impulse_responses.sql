select
    analysis,
    subset,
    impulse,
    response,
    horizon,
    estimate(columns(['estimate', 'conf_low', 'conf_high']), sample_size)
from with_sample_size('stats.impulse_responses')
