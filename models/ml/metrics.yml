models:
  - name: metrics
    description: >
      One row per model, split, period, metric and class. Choices are made on `validation`, so only
      `test` and `live` are unbiased. Intervals resample the scored rows; they leave out the
      variation from training again.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, split, period, metric, class]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: split
        data_type: varchar
        description: >
          One of `validation`, `test` (held out from every choice) and `live` (past predictions
          whose outcomes have since arrived).
      - name: period
        data_type: varchar
        description: The cohort or year that was scored, or `all` for the whole split.
      - name: metric
        data_type: varchar
        description: >
          Such as `macro_f1`, `balanced_accuracy`, `log_loss`, `precision_top_10` or `rmse`.
      - name: class
        data_type: varchar
        description: The class, taken against all others, or `all`.
      - name: task
        data_type: varchar
        description: The model's task.
      - name: algorithm
        data_type: varchar
        description: The model's algorithm.
      - name: value
        data_type: double
        description: Null where undefined, as is the precision of a class that is never predicted.
      - name: conf_low
        data_type: double
        description: Lower end of the 95% bootstrap interval.
      - name: conf_high
        data_type: double
        description: Upper end of the 95% bootstrap interval.
      - name: n_rows
        data_type: bigint
        description: Rows scored.
