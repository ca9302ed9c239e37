-- The rows of `stats.spatial_local` that may be shown. Every figure of a map can be solved for the
-- mapped values, so figures leave only where those are the user's regional indicators.
select
    maps.*,
    bool_and(maps.observed is not distinct from indicators.value) over map as is_indicator
from stats.spatial_local as maps
left join marts.region_indicators as indicators
    on
        (maps.level, maps.region_id, maps.year, maps.variable)
        = (indicators.level, indicators.region_id, indicators.year, indicators.indicator)
left join marts.retention
    on
        (maps.level, maps.region_id, maps.year)
        = (retention.level, retention.region_id, retention.year)
window map as (partition by maps.analysis, maps.subset, maps.level, maps.variable, maps.year)
qualify
    is_indicator
    or supports_rate(if(maps.variable = 'inflow', retention.inflow, retention.graduates))
