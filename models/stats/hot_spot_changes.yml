models:
  - name: hot_spot_changes
    description: >-
      How Gi* spots change. One row per region and map in which the region is a hot or cold spot, or
      was one in the variable's previous map. A change of label is not a test of change: a region
      near the threshold can cross it by chance, so read `z_change` too.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, level, variable, year, region_id]
    columns:
      - name: analysis
        data_type: varchar
        description: The analysis's name in study.yml.
      - name: subset
        data_type: varchar
        description: >-
          `all`, or one value of the analysis's `by`.
      - name: level
        data_type: varchar
        description: The regions' level. Levels are never mixed.
      - name: variable
        data_type: varchar
        description: The mapped variable as it was typed, or `smoothed(RATE)`.
      - name: year
        data_type: integer
        description: The map's year.
      - name: region_id
        data_type: varchar
        description: The region, as in `marts.regions`.
      - name: previous_year
        data_type: integer
        description: The variable's last year before this one with any value.
      - name: previous_cluster
        data_type: varchar
        description: The region's Gi* label then.
      - name: cluster
        data_type: varchar
        description: Its label now.
      - name: change
        data_type: varchar
        description: >-
          `emerged`, `persisted`, `faded`, `reversed` (hot to cold, or back), or `untested` where
          either year has no label.
      - name: z_change
        data_type: double
        description: The Gi* score now less the score then.

unit_tests:
  - name: spots_are_compared_with_the_previous_map
    model: hot_spot_changes
    given:
      - input: ref('spatial_local')
        format: csv
        rows: |
          statistic,variable,region_id,year,cluster,z
          gi_star,x,a,2010,not_significant,1
          gi_star,x,a,2015,hot_spot,3
          gi_star,x,a,2016,hot_spot,4
          gi_star,x,a,2017,cold_spot,-3
          gi_star,x,a,2018,not_significant,0
          gi_star,x,a,2019,not_significant,0
          gi_star,x,b,2010,hot_spot,3
          gi_star,x,b,2015,,
          gi_star,y,a,2020,hot_spot,3
          local_moran,x,a,2014,high_high,9
    expect:
      format: csv
      rows: |
        region_id,year,previous_year,change,z_change
        a,2015,2010,emerged,2
        a,2016,2015,persisted,1
        a,2017,2016,reversed,-7
        a,2018,2017,faded,3
        b,2015,2010,untested,
