models:
  - name: load_inputs
    description: >-
      Reads and checks data/ and study.yml, and fills the schemas `sources` and `extra`. One row for
      each file or sheet.
  - name: run_forecasts
    description: Forecasts retention and cohorts. One row for each task and level.
  - name: run_analyses
    description: Runs the analyses of study.yml in order. One row for each analysis and subset.
  - name: run_destinations
    description: Trains, scores and explains destinations. One row for each prediction point.
