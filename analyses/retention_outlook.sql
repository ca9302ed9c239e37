-- Which regions and institutions are forecast to keep the fewest of their next cohort?
select
    forecasts.level,
    coalesce(regions.name, forecasts.region_id) as name,
    forecasts.year,
    forecasts.forecast,
    forecasts.conf_low,
    forecasts.conf_high,
    forecasts.algorithm
from {{ ref('retention_forecasts') }} as forecasts
left join {{ ref('regions') }} as regions
    on forecasts.level = regions.level and forecasts.region_id = regions.region_id
where forecasts.is_champion
qualify forecasts.year = max(forecasts.year) over (partition by forecasts.level)
order by forecasts.level, forecasts.forecast
