models:
  - name: variance_decomposition
    description: >-
      One row per impulse, response and horizon of a stable `panel_var`: where the response's
      forecast errors come from. Shares sum to one over the impulses.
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
        description: Periods ahead, from 1.
      - name: share
        data_type: double
        description: The impulse's share of the forecast error variance.
      - name: conf_low
        data_type: double
        description: Lower end of the 95% interval.
      - name: conf_high
        data_type: double
        description: Upper end of the 95% interval.
