with unit as (
    -- 100 for salaries from 3,000 to 30,000.
    select 10 ^ floor(log10(median(median) / 30)) as step from marts.salaries
    where not is_small(known)
),

-- Every group has a row, so that a row does not show that somebody gave a salary.
every_group as (
    select * exclude (known, known_share)
    from marts.placement_rates
    where not is_small(
        known) and exists (
        from unit
        where step is not null
    )
)

select
    g.cohort_year,
    g.institution,
    g.college,
    g.major,
    g.degree_level,
    g.is_open_cohort,
    headcount(coalesce(s.known, 0)) as known,
    average(columns(['mean', 'median']), s.known, step),
    spread(columns(['sd', 'lower_quartile', 'upper_quartile']), s.known, step),
    rate(s.known, if(is_small(s.known), 0, base_of(s.known, s.known_share))) as known_share
from every_group as g
cross join unit
left join marts.salaries as s
    on
        g.cohort_year is not distinct from s.cohort_year
        and (g.institution, g.college, g.major, g.degree_level)
        = (s.institution, s.college, s.major, s.degree_level)
