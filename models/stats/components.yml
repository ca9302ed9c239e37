models:
  - name: components
    description: >-
      One row per retained component and variable of a `pca` or `factor_analysis`, after rotation.
      Variables are standardised, and each component's sign makes its loadings sum to a positive
      number.
    data_tests:
      - unique_key:
          arguments:
            columns: [analysis, subset, component, variable]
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
      - name: variable
        data_type: varchar
        description: The variable as it was typed.
      - name: loading
        data_type: double
        description: >-
          The variable's correlation with the component, or after promax its pattern coefficient.
      - name: weight
        data_type: double
        description: >-
          What multiplies the standardised variable in the score. For an unrotated `pca`, the
          eigenvector.
      - name: communality
        data_type: double
        description: The share of the variable's variance that all retained components explain.
      - name: variance
        data_type: double
        description: The variance that the component explains, repeated on each of its rows.
      - name: variance_share
        data_type: double
        description: That variance as a share of the total.
