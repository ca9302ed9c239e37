models:
  - name: fitted_flows
    description: >-
      What a gravity model expects of each flow. One row per ordered pair of different regions and
      year that the fit used, zero flows included.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, level, year, study_region_id, work_region_id]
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
        description: The regions' level.
      - name: year
        data_type: integer
        description: The year of the flows.
      - name: study_region_id
        data_type: varchar
        description: The origin.
      - name: work_region_id
        data_type: varchar
        description: The destination.
      - name: graduates
        data_type: double
        description: The observed flow.
      - name: fitted
        data_type: double
        description: The flow that the model expects.
      - name: residual
        data_type: double
        description: Observed less fitted.
      - name: ratio
        data_type: double
        description: Observed over fitted. Above 1, the tie is stronger than the model explains.
