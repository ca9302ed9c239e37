models:
  - name: feature_selection
    description: >-
      Validation scores at each step of recursive feature elimination. They come from small probe
      models, so compare them only with each other.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, n_features]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: n_features
        data_type: integer
        description: Features left at this step.
      - name: log_loss
        data_type: double
        description: Over all validation folds.
      - name: macro_f1
        data_type: double
        description: Over all validation folds, with the best power of the class shares as the rule.
      - name: is_chosen
        data_type: boolean
        description: Whether the model keeps this many.
