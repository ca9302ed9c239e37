models:
  - name: flows
    description: >-
      Employed and self-employed graduates by region of study and region of work. For one
      institution and year they come from student rows if any of those has a place of work, and else
      from data/flows. A finer level is listed only where the data names places at that level.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, year, study_region_id, work_region_id]
      - holds:
          name: flows_are_counts_and_shares
          arguments:
            condition: >-
              graduates >= 0 and share_of_origin between 0 and 1
    columns:
      - name: level
        data_type: varchar
        description: '{{ doc("level") }}'
      - name: year
        data_type: integer
        description: '{{ doc("year") }}'
      - name: study_region_id
        data_type: varchar
        description: Where they studied.
      - name: work_region_id
        data_type: varchar
        description: >-
          Where they work: a region, `other`, `abroad` or `unknown`. A place known only at a coarser
          level is `unknown` if it holds the region of study, and else `other`.
      - name: graduates
        data_type: bigint
        description: How many.
      - name: share_of_origin
        data_type: double
        description: >-
          Their share of the origin's graduates whose place of work is known. Null for `unknown`.
      - name: is_main_path
        data_type: boolean
        description: >-
          True for a flow to another region whose share is over `flows.main_path_share` in
          study.yml, by default 2%.
      - name: distance_km
        data_type: double
        description: The great-circle distance between the two regions' centres.
      - name: is_region
        data_type: boolean
        description: False for `other`, `abroad` and `unknown`.
