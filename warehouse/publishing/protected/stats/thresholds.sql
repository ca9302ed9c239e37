select
    analysis,
    subset,
    model,
    threshold,
    variable,
    is_selected,
    estimate(columns(['estimate', 'conf_low', 'conf_high']), sample_size)
from with_sample_size('stats.thresholds')
