select
    analysis,
    subset,
    model,
    test,
    variable,
    specification,
    null_hypothesis,
    df,
    conclusion,
    status,
    headcount(n_obs) as n_obs,
    estimate(
        columns(['estimate', 'statistic', 'p_value', 'asymptotic_p_value', 'critical_value']),
        coalesce(n_obs, sample_size)
    ),
    private(df_denominator) as df_denominator,
    without_numbers(reason) as reason
from stats.tests
left join (
    select distinct
        analysis,
        subset,
        sample_size
    from with_sample_size('stats.fits')
) using (analysis, subset)
where subset = 'all' or not is_small(coalesce(n_obs, sample_size))
