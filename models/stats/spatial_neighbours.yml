models:
  - name: spatial_neighbours
    description: >-
      The links that each spatial analysis used. One row per region and neighbour, so a shared
      border has two rows and an island none. A map drops the links to regions that have no value in
      it.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, level, region_id, neighbour_id]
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
      - name: region_id
        data_type: varchar
        description: The region, as in `marts.regions`.
      - name: neighbour_id
        data_type: varchar
        description: One of its neighbours.
      - name: weights
        data_type: varchar
        description: How neighbours were found.
