models:
  - name: thresholds
    description: >-
      One row per threshold of each model of a `threshold_regression`. Its tests are in
      `stats.tests`. The interval inverts Hansen's likelihood ratio, which assumes one error
      variance.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, model, threshold]
    columns:
      - name: analysis
        data_type: varchar
        description: The analysis's name in study.yml.
      - name: subset
        data_type: varchar
        description: >-
          `all`, or one value of the analysis's `by`.
      - name: model
        data_type: varchar
        description: >-
          `linear`, `single`, `double` or `triple`, by the number of thresholds.
      - name: threshold
        data_type: integer
        description: >-
          The threshold's rank, from 1 at the low end. It lies between this regime and the next.
      - name: variable
        data_type: varchar
        description: The threshold variable as it was typed.
      - name: estimate
        data_type: double
        description: The lowest value that belongs to the regime above.
      - name: conf_low
        data_type: double
        description: Lower end of the 95% interval.
      - name: conf_high
        data_type: double
        description: Upper end of the 95% interval.
      - name: is_selected
        data_type: boolean
        description: >-
          Whether this is the last model in an unbroken run of significant threshold tests.
