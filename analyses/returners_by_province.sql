-- Of those who came from another province to study, how many stay, and how many go home?
select
    regions.name,
    sum(types.graduates) as incomers,
    sum(if(types.mobility_type = 'university_stayer', types.graduates, 0)) / incomers as stay,
    sum(if(types.mobility_type = 'returner', types.graduates, 0)) / incomers as go_home
from {{ ref('mobility_types') }} as types
inner join {{ ref('regions') }} as regions
    on types.level = regions.level and types.study_region_id = regions.region_id
where types.mobility_type in ('university_stayer', 'returner', 'onward_mover')
group by regions.name
order by stay desc
