select
    analysis,
    subset,
    component,
    variable,
    estimate(columns([
        'loading', 'weight', 'communality', 'variance', 'variance_share'
    ]), sample_size)
from with_sample_size('stats.components')
