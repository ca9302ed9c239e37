models:
  - name: trials
    description: >-
      One row per hyperparameter trial and parameter, for destination models and their baselines.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, search, trial, parameter]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: algorithm
        data_type: varchar
        description: The estimator being tuned.
      - name: search
        data_type: varchar
        description: One of `tpe`, `random` and `grid`.
      - name: trial
        data_type: integer
        description: In the order tried, from 1.
      - name: parameter
        data_type: varchar
        description: The hyperparameter.
      - name: value
        data_type: double
        description: Its value in the trial.
      - name: log_loss
        data_type: double
        description: >-
          Over the validation folds. For a pruned trial, a hopeful estimate: the best trial's loss
          plus the gap when it was stopped.
      - name: macro_f1
        data_type: double
        description: Over the validation folds. Null for a pruned trial.
      - name: is_pruned
        data_type: boolean
        description: Whether it was stopped because it could no longer win.
      - name: is_best
        data_type: boolean
        description: Whether the search chose it.
