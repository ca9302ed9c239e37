models:
  - name: factor_scores
    description: >-
      One row per component and complete row of a `pca` or `factor_analysis` that has an `entity`.
      Each subset is fitted apart, so compare scores only within one. A later analysis can read this
      table in its `from`.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, entity, time, component]
    columns:
      - name: analysis
        data_type: varchar
        description: The analysis's name in study.yml.
      - name: subset
        data_type: varchar
        description: >-
          `all`, or one value of the analysis's `by`.
      - name: entity
        data_type: varchar
        description: The value of the analysis's `entity`, as text.
      - name: time
        data_type: bigint
        description: The period, or null where the analysis has no `time`.
      - name: component
        data_type: integer
        description: The component or factor, from 1, in falling order of variance.
      - name: score
        data_type: double
        description: >-
          The regression score, with mean zero. Those of an unrotated `pca` have the eigenvalue as
          their variance.
