# Options for this workspace. With none, the build does what the data allows: marts, spatial
# statistics, and the destination, cohort and retention models. Remove the first "# " of a line to
# use it. `gradmart check` validates this file.

# inputs:
#   students:
#     columns: {destination: 就业状态}    # our name: your header
#     labels: {考公备考: unemployed}      # your label: its class
#     region: 广东省广州市                # where they studied, if no column says

# flows:
#   main_path_share: 0.02

# destinations:
#   effort: standard                      # quick, standard or paper
#   risk_classes: [unemployed]

# retention:
#   coverage: 0.9                         # of the forecasts' intervals

# cohorts:
#   max_depth: 6                          # of the tree behind ml.tree_rules

# analyses:
#   what_attracts:
#     method: panel_regression
#     from: marts.region_panel
#     where: level = 'province'
#     y: ln(after_migration)
#     x: [ln(gdp_per_capita), unemployment_rate]
#     models: [pooled, fixed, random]

# export:                                 # after each build, with small cells protected
#   - to: exports/parquet
#   - to: exports/report.xlsx
#   - to: postgresql://gradmart@localhost/gradmart    # the password comes from PGPASSWORD
