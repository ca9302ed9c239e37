-- What share of working graduates go to each of the three great economic areas?
with working as (
    select
        outcomes.*,
        count(*) over (partition by outcomes.cohort_year) as cohort_size
    from {{ ref('student_outcomes') }} as outcomes
    where
        outcomes.destination in ('employed', 'self_employed') and outcomes.work_place_id is not null
)

-- The Greater Bay Area is made of cities, so it needs places of work by city.
select
    areas.area,
    working.cohort_year,
    count(*) / any_value(working.cohort_size) as share
from working
inner join {{ ref('cn_areas') }} as areas
    on areas.region_id in (working.work_place_id, working.work_region_id)
group by all
order by all
