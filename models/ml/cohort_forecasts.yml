models:
  - name: cohort_forecasts
    description: >
      The share of a cohort that reaches each destination, forecast from the cohorts before it. One
      row per cohort, destination and algorithm. Rows with an `actual` are backtests. Filter on
      `is_champion` for the forecast to use.
    data_tests:
      - unique_key:
          arguments:
            columns: [cohort_year, destination, algorithm]
    columns:
      - name: cohort_year
        data_type: integer
        description: The cohort that is forecast.
      - name: destination
        data_type: varchar
        description: The class. Entrepreneurship is `self_employed`.
      - name: algorithm
        data_type: varchar
        description: >
          `dynamic_tree`, or the baselines `tree_without_drift` and `last_cohort`.
      - name: origin_year
        data_type: integer
        description: The last cohort that the forecast learned from.
      - name: students
        data_type: bigint
        description: >
          Students that the forecast is for. That is the whole cohort until it has outcomes, and
          then those whose destination is known, so that it compares with `actual`.
      - name: known_share
        data_type: double
        description: The share of the cohort whose destination is known. 0 for an open cohort.
      - name: forecast
        data_type: double
        description: The expected share of those students, from 0 to 1.
      - name: conf_low
        data_type: double
        description: >
          Lower end of the interval, which is 90% unless `cohorts.coverage` says otherwise.
      - name: conf_high
        data_type: double
        description: Upper end of the interval.
      - name: whole_cohort_forecast
        data_type: double
        description: The expected share of all its students, known or not.
      - name: actual
        data_type: double
        description: The share among students whose destination is known.
      - name: error
        data_type: double
        description: Forecast less actual.
      - name: is_champion
        data_type: boolean
        description: Whether this is the dynamic tree's forecast.
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
