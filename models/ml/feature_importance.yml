models:
  - name: feature_importance
    description: SHAP importance per model, destination and feature, on up to 1,000 test students.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, destination, feature]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: destination
        data_type: varchar
        description: The class.
      - name: feature
        data_type: varchar
        description: A feature that the model uses.
      - name: mean_abs_shap
        data_type: double
        description: Mean absolute SHAP value, in log odds.
      - name: rank
        data_type: integer
        description: Place within the destination, from 1.
      - name: direction
        data_type: double
        description: >-
          Spearman correlation of a number with its SHAP value: positive if higher values push
          towards the destination. Null for a category.
