models:
  - name: tree_rules
    description: >
      The dynamic tree as rules, after every cohort with outcomes. One row per rule and destination.
      Each student fits one rule. Rules describe past students; they do not show causes.
    data_tests:
      - unique_key:
          arguments:
            columns: [rule_id, destination]
    columns:
      - name: rule_id
        data_type: integer
        description: 1 for the rule with the most students.
      - name: rule
        data_type: varchar
        description: Its conditions in words, separated by semicolons.
      - name: destination
        data_type: varchar
        description: The class.
      - name: students
        data_type: bigint
        description: Past students who fit the rule, whatever their destination.
      - name: share
        data_type: double
        description: The share of them who reached this destination.
      - name: probability
        data_type: double
        description: What the tree predicts, which is that share smoothed towards the wider group's.
      - name: is_predicted
        data_type: boolean
        description: Whether this is the rule's likeliest destination.
      - name: model_id
        data_type: varchar
        description: The model, in `ml.models`.
