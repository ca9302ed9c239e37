models:
  - name: regimes
    description: >-
      The regime of each unit and period under each model of a `threshold_regression`. Filter on
      `is_selected` for one row per unit and period.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, model, entity, time]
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
      - name: entity
        data_type: varchar
        description: The value of the analysis's `entity`, as text.
      - name: time
        data_type: bigint
        description: The period.
      - name: regime
        data_type: varchar
        description: From 1 at the low end, as in `stats.coefficients`.
      - name: value
        data_type: double
        description: The threshold variable.
      - name: is_selected
        data_type: boolean
        description: >-
          Whether this is the last model in an unbroken run of significant threshold tests.
