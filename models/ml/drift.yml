models:
  - name: drift
    description: >-
      How far each cohort being scored has moved from its champion's training students, by feature.
    data_tests:
      - unique_key: {arguments: {columns: [model_id, cohort, feature]}}
    columns:
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
      - name: cohort
        data_type: varchar
        description: The cohort year, or `all` where there is none.
      - name: feature
        data_type: varchar
        description: A feature that the model uses.
      - name: as_of_term
        data_type: integer
        description: How many of the student's terms the model saw.
      - name: n_students
        data_type: bigint
        description: Students compared, at most 20,000.
      - name: psi
        data_type: double
        description: Population stability index, over deciles or categories.
      - name: is_drifted
        data_type: boolean
        description: Whether `psi` passes 0.2 by more than a cohort of this size could by chance.
      - name: blank_share
        data_type: double
        description: Share of the cohort for whom it is blank.
      - name: training_blank_share
        data_type: double
        description: The same in training.
      - name: unseen_share
        data_type: double
        description: Share of the cohort in categories that the model does not know.
