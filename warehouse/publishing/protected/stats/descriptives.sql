with described as (
    select
        *,
        -- As in a yes-or-no variable, whose mean and deviation give back its counts.
        list_unique([min, p25, median, p75, max]) between 1 and 4 as has_ties
    from stats.descriptives
    where subset = 'all' or not is_small(n_obs)
)

select
    analysis,
    subset,
    variable,
    position,
    status,
    headcount(columns(['n_obs', 'n_missing'])),
    unless(
        is_small(n_obs) or has_ties,
        if(is_small(n_obs), 'based on 7 or fewer', 'too few distinct values'),
        three_digits(columns(['mean', 'median']))
    ),
    unless(
        not supports_rate(n_obs) or has_ties,
        if(supports_rate(n_obs), 'too few distinct values', 'based on fewer than 23'),
        three_digits(columns(['std_dev', 'p25', 'p75']))
    ),
    private(columns(['min', 'max'])),
    without_numbers(reason) as reason
from described
