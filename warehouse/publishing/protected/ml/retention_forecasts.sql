with sizes as (
    select
        level,
        region_id,
        year,
        graduates
    from marts.retention
    union all
    select
        'institution',
        institution,
        year,
        graduates
    from marts.institution_retention
)

select
    f.level,
    f.region_id,
    f.origin_year,
    f.year,
    f.algorithm,
    f.is_champion,
    f.model_id,
    share_of(origin.graduates, f.forecast) as forecast,
    share_low(origin.graduates, f.conf_low) as conf_low,
    share_high(origin.graduates, f.conf_high) as conf_high,
    share_of(later.graduates, f.actual) as actual
from ml.retention_forecasts as f
inner join sizes as origin
    on (f.level, f.region_id, f.origin_year) = (origin.level, origin.region_id, origin.year)
left join sizes as later
    on (f.level, f.region_id, f.year) = (later.level, later.region_id, later.year)
-- Several forecasts of one rate would narrow its rounding.
where f.is_champion and not is_small(origin.graduates)
