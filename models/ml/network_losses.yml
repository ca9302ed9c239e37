models:
  - name: network_losses
    description: >
      The BP network's learning curve for retention. One row per level, algorithm, epoch and split.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, algorithm, epoch, split]
    columns:
      - name: level
        data_type: varchar
        description: The regions' level.
      - name: algorithm
        data_type: varchar
        description: The model that sees only indicators.
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: year
        data_type: integer
        description: The latest year with rates, which was held out.
      - name: epoch
        data_type: integer
        description: Passes over the training rows so far.
      - name: split
        data_type: varchar
        description: >
          `train` for the earlier years, `validation` for the held-out one.
      - name: mse
        data_type: double
        description: Mean squared error of the rates.
      - name: mae
        data_type: double
        description: Mean absolute error of the rates.
