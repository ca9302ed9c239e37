models:
  - name: indicator_importance
    description: >
      How much each indicator helps to forecast retention. One row per level, algorithm and
      indicator. It measures prediction, not cause, and indicators that move together share their
      credit.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, algorithm, indicator]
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
      - name: indicator
        data_type: varchar
        description: The indicator, as in `marts.region_indicators`.
      - name: importance
        data_type: double
        description: The rise in held-out RMSE when the indicator is shuffled among regions.
      - name: std_dev
        data_type: double
        description: Its standard deviation over the shuffles.
      - name: rank
        data_type: integer
        description: 1 for the most important.
