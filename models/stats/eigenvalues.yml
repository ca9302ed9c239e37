models:
  - name: eigenvalues
    description: >-
      The scree of a `pca` or `factor_analysis`: one row per eigenvalue of the correlation matrix,
      retained or not, before any extraction or rotation.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, component]
    columns:
      - name: analysis
        data_type: varchar
        description: The analysis's name in study.yml.
      - name: subset
        data_type: varchar
        description: >-
          `all`, or one value of the analysis's `by`.
      - name: component
        data_type: integer
        description: The component or factor, from 1, in falling order of variance.
      - name: eigenvalue
        data_type: double
        description: The eigenvalue.
      - name: variance_share
        data_type: double
        description: Its share of the total variance.
      - name: cumulative_share
        data_type: double
        description: The share of this and all larger eigenvalues.
      - name: is_retained
        data_type: boolean
        description: Whether the analysis keeps this many components.
