models:
  - name: forest_grid
    description: >
      The mobility paper's search over forest sizes and depths. One row per level, algorithm and
      pair. The chosen pair makes the next forecast only, so no backtest gains from the search.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, algorithm, n_estimators, max_depth]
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
      - name: n_estimators
        data_type: integer
        description: Trees in the forest.
      - name: max_depth
        data_type: integer
        description: The limit on their depth.
      - name: mse
        data_type: double
        description: Mean squared error of the held-out rates.
      - name: mae
        data_type: double
        description: Mean absolute error of the held-out rates.
      - name: is_chosen
        data_type: boolean
        description: Whether this is the smallest forest with the lowest error.
