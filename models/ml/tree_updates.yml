models:
  - name: tree_updates
    description: >
      The trees year by year: each predicts a cohort from those before it, then absorbs it. One row
      per algorithm and cohort with outcomes. `ml.metrics` has the other measures.
    data_tests:
      - unique_key:
          arguments:
            columns: [algorithm, cohort_year]
    columns:
      - name: algorithm
        data_type: varchar
        description: >
          `dynamic_tree`, which is updated, or `id3` and `c45`, which are refitted.
      - name: cohort_year
        data_type: integer
        description: The cohort.
      - name: accuracy
        data_type: double
        description: >
          The share of the cohort predicted rightly before it was absorbed. Null for the first.
      - name: update_seconds
        data_type: double
        description: The time that absorbing the cohort, or refitting with it, took.
      - name: training_rows
        data_type: bigint
        description: >
          Students in the tree afterwards. ID3 and C4.5 use a sample of a large workspace.
      - name: nodes
        data_type: integer
        description: Nodes in the tree afterwards.
      - name: nodes_certified
        data_type: integer
        description: Splits that the bound showed no other feature could have overtaken.
      - name: nodes_rescored
        data_type: integer
        description: Splits that were compared again from their counts, and held.
      - name: nodes_regrown
        data_type: integer
        description: Branches that were grown again from their students.
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
