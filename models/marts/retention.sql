with origins as (
    select
        level,
        region_id,
        year,
        if(bool_and(counts_stayers), sum(stayed), null) as stayed,
        sum(outflow) as outflow,
        sum(unknown) as unknown,
        sum(too_coarse) as too_coarse,
        bool_or(names_others) as names_others,
        bool_or(is_open_cohort) as is_open_cohort
    from {{ ref('int_origins') }}
    group by all
),

arrivals as (
    select
        level,
        work_region_id as region_id,
        year,
        sum(graduates) as inflow
    from {{ ref('int_flows') }}
    where is_region and work_region_id != study_region_id
    group by all
),

counts as (
    select
        level,
        region_id,
        year,
        origins.stayed + origins.outflow as graduates,
        origins.stayed,
        origins.outflow,
        origins.unknown,
        -- Nobody arriving is a zero only if some other origin says where its leavers went.
        case
            when
                count(*) filter (origins.names_others) over same_year
                > coalesce(origins.names_others, false)::integer
                then coalesce(arrivals.inflow, 0)
        end as inflow,
        -- Leaving out those known only by their province would understate a city's rate.
        origins.too_coarse >= greatest(5, (origins.stayed + origins.outflow) / 9) as is_too_coarse,
        coalesce(bool_or(origins.is_open_cohort) over same_year, false) as is_open_cohort
    from origins
    full join arrivals using (level, region_id, year)
    window same_year as (partition by level, year)
)

select
    level,
    region_id,
    year,
    graduates::bigint as graduates,
    stayed::bigint as stayed,
    outflow::bigint as outflow,
    inflow::bigint as inflow,
    (inflow - outflow)::bigint as net_inflow,
    (stayed + inflow)::bigint as after_migration,
    if(is_too_coarse, null, stayed / nullif(graduates, 0)) as retention_rate,
    unknown::bigint as unknown,
    graduates / nullif(graduates + unknown, 0) as known_share,
    is_open_cohort,
    case
        when outflow is null then 'no graduates of this region are in the data'
        when stayed is null then 'the flows do not count those who stayed'
        when is_too_coarse then 'over a tenth of the places of work name a region of another level'
        when graduates = 0 then 'no place of work is known'
    end as reason
from counts
order by all
