models:
  - name: confusion
    description: Test students of each destination model, by actual and predicted class.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, actual, predicted]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: actual
        data_type: varchar
        description: The true class.
      - name: predicted
        data_type: varchar
        description: The class that the decision rule picked.
      - name: students
        data_type: bigint
        description: How many.
      - name: share_of_actual
        data_type: double
        description: Their share of the true class. On the diagonal, recall.
