models:
  - name: trial_correlations
    description: >-
      Spearman correlation of each hyperparameter with the trials' scores, for searches of five
      trials or more. A search favours some regions, so these are descriptions and not effects.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, search, parameter, metric]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: search
        data_type: varchar
        description: One of `tpe`, `random` and `grid`.
      - name: parameter
        data_type: varchar
        description: The hyperparameter.
      - name: metric
        data_type: varchar
        description: Either `macro_f1`, where higher is better, or `log_loss`, where lower is.
      - name: correlation
        data_type: double
        description: Null if the parameter or the score never varied.
      - name: n_trials
        data_type: bigint
        description: Trials that have this score.
