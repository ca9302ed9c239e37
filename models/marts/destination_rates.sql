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

every_class as (
    select
        sizes.*,
        classes.destination,
        coalesce(totals.graduates, 0) as hits
    from {{ ref('int_group_sizes') }} as sizes
    cross join (select distinct destination from counts) as classes
    left join totals on {{ same_group('sizes', 'totals') }} and classes.destination = totals.destination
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
    graduates as all_graduates,
    hits / graduates as rate,
    {{ wilson_interval('hits', 'every_class.graduates') }},
    hits / known as rate_of_known,
    known_share,
    is_open_cohort
from every_class
