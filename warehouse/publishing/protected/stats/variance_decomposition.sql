select
    analysis,
    subset,
    impulse,
    response,
    horizon,
    estimate(columns(['share', 'conf_low', 'conf_high']), sample_size)
from with_sample_size('stats.variance_decomposition')
