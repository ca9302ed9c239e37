with counts as (
    select * from {{ ref('int_destination_counts') }}
    where destination is not null
),

totals as (
    select
        {{ group_keys('counts') }},
        counts.destination,
        sum(counts.graduates)::bigint as graduates
    from counts
    {{ group_by_every_total('counts', ['destination']) }}
),

classes as (
    select distinct destination from counts
),

every_class as (
    select
        sizes.*,
        sizes.graduates as all_graduates,
        classes.destination,
        coalesce(totals.graduates, 0) as hits
    from {{ ref('int_group_sizes') }} as sizes
    cross join classes
    left join totals
        on
            classes.destination = totals.destination
            and {{ same_group('sizes', 'totals') }}
    where sizes.known > 0
)

select
    cohort_year,
    institution,
    college,
    major,
    degree_level,
    destination,
    hits as graduates,
    all_graduates,
    hits / all_graduates as rate,
    {{ wilson_interval('hits', 'all_graduates') }},
    hits / known as rate_of_known,
    known_share,
    is_open_cohort
from every_class
