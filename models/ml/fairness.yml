models:
  - name: fairness
    description: >-
      How each destination model treats each protected group of its test students. Flagged means
      that the decision rule picked a risk class.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, attribute, group_name, metric]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: attribute
        data_type: varchar
        description: The protected column.
      - name: group_name
        data_type: varchar
        description: >-
          Its value, or quartile. Groups under ten students are pooled as `(small groups)`.
      - name: metric
        data_type: varchar
        description: >-
          One of `accuracy`, `risk_rate` (observed), `mean_risk` (predicted), `flagged_share`,
          `top_10_share`, `recall`, `precision` and `false_positive_rate`.
      - name: value
        data_type: double
        description: The group's value.
      - name: conf_low
        data_type: double
        description: Lower end of the 95% interval.
      - name: conf_high
        data_type: double
        description: Upper end of the 95% interval.
      - name: n_rows
        data_type: bigint
        description: The denominator.
      - name: overall
        data_type: double
        description: The value over all test students.
      - name: differs
        data_type: boolean
        description: >-
          Whether `overall` lies outside the interval. By chance alone, up to one row in twenty
          does.
