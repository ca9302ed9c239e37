# The demo's options. Its data is synthetic: see data/SYNTHETIC.md.
analyses:
  pull:                       # what draws movers, beyond distance and a shared border
    method: gravity
    where: level = 'province'
    x: [ln(destination_gdp_per_capita)]
    destination_effects: constant
  sticky_places:              # retention, with rates from few graduates smoothed
    method: spatial
    variables: [retention_rate]
    smooth: {retention_rate: graduates}
