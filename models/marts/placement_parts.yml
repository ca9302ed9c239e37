models:
  - name: placement_parts
    description: >-
      The placement rate split into its official parts, under both of the Ministry's groupings.
      Within one `scheme` the parts add up to the rate, and a part with nobody in it has no row.
      Totals are rows too, so filter each of institution, college, major and degree_level, to `all`
      or to `!= 'all'`.
    data_tests:
      - unique_key:
          arguments:
            columns: [cohort_year, institution, college, major, degree_level, scheme, part]
    columns:
      - name: cohort_year
        data_type: integer
        description: '{{ doc("cohort_year") }}'
      - name: institution
        data_type: varchar
        description: '{{ doc("group_institution") }}'
      - name: college
        data_type: varchar
        description: '{{ doc("group_college") }}'
      - name: major
        data_type: varchar
        description: '{{ doc("group_major") }}'
      - name: degree_level
        data_type: varchar
        description: '{{ doc("group_degree_level") }}'
      - name: scheme
        data_type: integer
        description: >-
          The year in which the grouping began, 2021 or 2024. Every cohort is given under both.
      - name: part
        data_type: varchar
        description: >-
          For 2021: 协议和合同就业, 创业, 灵活就业 or 升学. For 2024: 单位就业, 自主创业, 自由职业 or 升学. `unspecified` where a
          label is too broad to say.
      - name: graduates
        data_type: bigint
        description: Graduates in this part.
      - name: all_graduates
        data_type: bigint
        description: All graduates of the group.
      - name: rate
        data_type: double
        description: >-
          `graduates` over `all_graduates`.
      - name: known_share
        data_type: double
        description: '{{ doc("known_destinations") }}'
      - name: is_open_cohort
        data_type: boolean
        description: '{{ doc("is_open_cohort") }}'
