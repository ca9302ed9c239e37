models:
  - name: flow_sources
    description: >-
      Which input each origin's flows came from, and which were set aside so that nobody counts
      twice. Where either input names no institution, the two are compared by region.
    data_tests:
      - unique_key:
          arguments:
            columns: [year, institution, study_region_id, source]
    columns:
      - name: year
        data_type: integer
        description: '{{ doc("year") }}'
      - name: institution
        data_type: varchar
        description: The institution, or `all` if the input names none.
      - name: study_region_id
        data_type: varchar
        description: The top-level region of study.
      - name: source
        data_type: varchar
        description: >-
          `students` or `flows`.
      - name: is_used
        data_type: boolean
        description: Whether these graduates are in `marts.flows`.
      - name: graduates
        data_type: bigint
        description: Working graduates, including those whose place of work is unknown.
