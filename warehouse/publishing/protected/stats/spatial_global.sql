with maps as (
    select
        analysis,
        subset,
        level,
        variable,
        year,
        -- On a map of a few small counts, every arrangement could be tried against the figures.
        bool_and(is_indicator) or not is_small(count(distinct region_id)) as is_shown
    from mapped_regions
    group by all
)

select
    analysis,
    subset,
    level,
    variable,
    year,
    statistic,
    weights,
    status,
    unless(
        not is_shown, 'based on 7 or fewer regions of 23 people', columns(['n', 'n_dropped'])
    ),
    unless(
        not is_shown,
        'based on 7 or fewer regions of 23 people',
        three_digits(columns(['value', 'expected', 'z', 'p_value', 'p_analytic']))
    ),
    without_numbers(reason) as reason
from stats.spatial_global
inner join maps using (analysis, subset, level, variable, year)
