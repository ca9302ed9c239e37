select
    analysis,
    subset,
    model,
    estimator,
    dependent,
    lags,
    n_periods,
    n_instruments,
    covariance_type,
    is_selected,
    status,
    headcount(columns(['n_obs', 'n_dropped', 'n_entities', 'n_clusters'])),
    estimate(columns([
        'ssr', 'r_squared', 'pseudo_r_squared', 'log_likelihood', 'deviance', 'aic', 'bic',
        'hqic', 'sigma_u', 'sigma_e'
    ]), sample_size),
    private(df_resid) as df_resid,
    without_numbers(reason) as reason
from with_sample_size('stats.fits')
