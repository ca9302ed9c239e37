models:
  - name: impulse_responses
    description: >-
      One row per impulse, response and horizon of a stable `panel_var`. A shock is one standard
      deviation, and moves no earlier variable of the list in the same period. Bands are percentiles
      of a bootstrap of whole units.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, impulse, response, horizon]
    columns:
      - name: analysis
        data_type: varchar
        description: The analysis's name in study.yml.
      - name: subset
        data_type: varchar
        description: >-
          `all`, or one value of the analysis's `by`.
      - name: impulse
        data_type: varchar
        description: The variable that is shocked.
      - name: response
        data_type: varchar
        description: The variable that responds.
      - name: horizon
        data_type: integer
        description: Periods since the shock, from 0.
      - name: estimate
        data_type: double
        description: The response, in its variable's units.
      - name: conf_low
        data_type: double
        description: Lower end of the 95% interval.
      - name: conf_high
        data_type: double
        description: Upper end of the 95% interval.
