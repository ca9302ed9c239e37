select
    level,
    year,
    study_region_id,
    headcount(movers) as movers,
    rate(movers, base_of(movers, named_share)) as named_share,
    -- They count flows of 1, or flows just over a share of the exact total.
    private(columns(['destinations', 'main_paths'])),
    unless(is_small(part_of(movers, top_share)), '7 or fewer', top_destination_id)
        as top_destination_id,
    share_of(movers, columns(['top_share', 'top_5_share'])),
    coarse(herfindahl, movers) as herfindahl,
    unless(rounded(movers) < 50, 'based on fewer than 48', round(effective_destinations))
        as effective_destinations
from marts.flow_concentration
where not is_small(movers)
