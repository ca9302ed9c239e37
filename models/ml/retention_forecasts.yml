models:
  - name: retention_forecasts
    description: >
      Each region's and institution's retention rate, forecast one cohort ahead from what was known
      at `origin_year`. One row per series, origin and algorithm. Rows with an `actual` are
      backtests. Filter on `is_champion` for the forecast to use.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, region_id, origin_year, year, algorithm]
    columns:
      - name: level
        data_type: varchar
        description: The regions' level, or `institution`.
      - name: region_id
        data_type: varchar
        description: The region, or the institution's name.
      - name: origin_year
        data_type: integer
        description: The last year whose rates and indicators the forecast saw.
      - name: year
        data_type: integer
        description: The year that is forecast.
      - name: algorithm
        data_type: varchar
        description: >
          One of `last_value`, `pooled` and `blend` (the mean of those two), or, from indicators
          alone, `pca_random_forest`, `random_forest`, `pca_bp_network` and `bp_network`.
      - name: forecast
        data_type: double
        description: The expected rate, from 0 to 1.
      - name: conf_low
        data_type: double
        description: >
          Lower end of the interval, which is 90% unless `retention.coverage` says otherwise.
      - name: conf_high
        data_type: double
        description: Upper end of the interval.
      - name: actual
        data_type: double
        description: The rate that was later observed, if any.
      - name: is_champion
        data_type: boolean
        description: Whether the backtests up to `origin_year` chose this algorithm.
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
