-- The first year in which each province was above the estimated urbanisation threshold.
select
    regions.name,
    min(regimes.time) filter (where regimes.regime != '1') as first_year_above,
    arg_max(regimes.value, regimes.time) as latest_rate
from stats.regimes as regimes
inner join marts.regions as regions
    on regimes.entity = regions.region_id and regions.level = 'province'
where regimes.analysis = 'urban_threshold' and regimes.subset = 'all' and regimes.is_selected
group by regions.name
order by first_year_above asc, latest_rate desc
