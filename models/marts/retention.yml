models:
  - name: retention
    description: >-
      How many of a region's working graduates stay, leave and arrive. It counts the employed and
      self-employed whose place of work is known. `other` and `abroad` count as leaving.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, region_id, year]
      - holds:
          name: retention_adds_up
          arguments:
            condition: >-
              graduates = stayed + outflow and retention_rate between 0 and 1
    columns:
      - name: level
        data_type: varchar
        description: '{{ doc("level") }}'
      - name: region_id
        data_type: varchar
        description: '{{ doc("region_id") }}'
      - name: year
        data_type: integer
        description: '{{ doc("year") }}'
      - name: graduates
        data_type: bigint
        description: >-
          Those who studied here and whose place of work is known: `stayed` plus `outflow`. Null for
          a region that the data has only as a destination.
      - name: stayed
        data_type: bigint
        description: Those who studied here and work here.
      - name: outflow
        data_type: bigint
        description: Those who studied here and work elsewhere.
      - name: inflow
        data_type: bigint
        description: >-
          Those who work here and studied in another region of the data. Null if no other origin
          says where its leavers went.
      - name: net_inflow
        data_type: bigint
        description: >-
          `inflow` minus `outflow`.
      - name: after_migration
        data_type: bigint
        description: >-
          `stayed` plus `inflow`.
      - name: retention_rate
        data_type: double
        description: >-
          `stayed` over `graduates`.
      - name: unknown
        data_type: bigint
        description: >-
          Working graduates who studied here and whose place of work is not known at this level.
      - name: known_share
        data_type: double
        description: '{{ doc("known_places") }}'
      - name: is_open_cohort
        data_type: boolean
        description: '{{ doc("is_open_cohort") }}'
      - name: reason
        data_type: varchar
        description: Why `retention_rate` is null.
