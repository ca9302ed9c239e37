{{ config(contract={'enforced': false}) }}

with indicators as (
    pivot (select * exclude (unit) from {{ ref('region_indicators') }})
    on indicator
    using any_value(value)
    group by level, region_id, year
),

measures as (
    select
        level,
        region_id,
        year,
        graduates,
        stayed,
        outflow,
        inflow,
        net_inflow,
        after_migration,
        retention_rate
    from {{ ref('retention') }}
    -- The first to sign are no sample of their cohort.
    where not is_open_cohort
),

panel as (
    select * from measures  -- noqa: RF02
    full join indicators using (level, region_id, year)
)

select
    panel.level,
    panel.region_id,
    panel.year,
    regions.name,
    regions.region_group,
    panel.* exclude (panel.level, panel.region_id, panel.year)
from panel
inner join {{ ref('regions') }} as regions
    on panel.level = regions.level and panel.region_id = regions.region_id
order by panel.level, panel.region_id, panel.year
