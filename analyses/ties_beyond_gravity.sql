-- The paths that carry most graduates beyond what size, distance and a shared border explain.
select
    f.analysis,
    origin.name as study_region,
    destination.name as work_region,
    sum(f.graduates) as observed,
    sum(f.fitted) as expected,
    observed / expected as ratio
from {{ ref('fitted_flows') }} as f
inner join {{ ref('regions') }} as origin
    on f.level = origin.level and f.study_region_id = origin.region_id
inner join {{ ref('regions') }} as destination
    on f.level = destination.level and f.work_region_id = destination.region_id
where f.subset = 'all'
group by f.analysis, f.study_region_id, f.work_region_id, origin.name, destination.name
order by observed - expected desc
limit 20
