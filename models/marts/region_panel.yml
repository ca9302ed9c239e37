models:
  - name: region_panel
    description: >-
      One row per region and year, with the retention measures and then one column per indicator.
      Open cohorts' retention is left out. Analyses read this table unless they name another.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, region_id, year]
      - column_types:
          name: region_panel_types
          arguments:
            types: {region_id: varchar, year: integer, retention_rate: double}
    columns:
      - name: level
        data_type: varchar
        description: '{{ doc("level") }}'
      - name: region_id
        data_type: varchar
        description: '{{ doc("region_id") }}'
      - name: year
        data_type: integer
        description: The year of graduation and of the indicators.
      - name: name
        data_type: varchar
        description: The region's name.
      - name: region_group
        data_type: varchar
        description: As in `marts.regions`.
      - name: graduates
        data_type: bigint
        description: As in `marts.retention`.
      - name: stayed
        data_type: bigint
        description: As in `marts.retention`.
      - name: outflow
        data_type: bigint
        description: As in `marts.retention`.
      - name: inflow
        data_type: bigint
        description: As in `marts.retention`.
      - name: net_inflow
        data_type: bigint
        description: As in `marts.retention`.
      - name: after_migration
        data_type: bigint
        description: As in `marts.retention`.
      - name: retention_rate
        data_type: double
        description: As in `marts.retention`.
