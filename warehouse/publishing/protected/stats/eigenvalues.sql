select
    analysis,
    subset,
    component,
    is_retained,
    estimate(columns(['eigenvalue', 'variance_share', 'cumulative_share']), sample_size)
from with_sample_size('stats.eigenvalues')
