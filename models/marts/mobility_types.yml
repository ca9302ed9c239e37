models:
  - name: mobility_types
    description: >-
      Working graduates by how their home, place of study and place of work relate, at the top level
      of regions.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, year, study_region_id, mobility_type]
    columns:
      - name: level
        data_type: varchar
        description: The top level of regions, such as `province`.
      - name: year
        data_type: integer
        description: '{{ doc("year") }}'
      - name: study_region_id
        data_type: varchar
        description: Where they studied.
      - name: mobility_type
        data_type: varchar
        description: >-
          `local_stayer` (home, study and work in one region), `university_stayer` (moved to study,
          and stayed), `returner` (moved to study, and went home), `late_mover` (studied at home,
          then left), `onward_mover` (three regions) or `unknown`.
      - name: graduates
        data_type: bigint
        description: How many.
      - name: share
        data_type: double
        description: Their share of those whose type is known.
      - name: known_share
        data_type: double
        description: The share of working graduates whose type is known.
