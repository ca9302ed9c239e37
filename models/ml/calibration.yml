models:
  - name: calibration
    description: >-
      Whether probabilities mean what they say: test students in tenths by each class's probability.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, destination, bin]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: destination
        data_type: varchar
        description: The class.
      - name: bin
        data_type: integer
        description: From 1, the least likely tenth, to 10. Equal probabilities share a bin.
      - name: students
        data_type: bigint
        description: Students in the bin.
      - name: mean_probability
        data_type: double
        description: What the model said.
      - name: observed_rate
        data_type: double
        description: What happened.
      - name: conf_low
        data_type: double
        description: Lower end of the 95% interval.
      - name: conf_high
        data_type: double
        description: Upper end of the 95% interval.
