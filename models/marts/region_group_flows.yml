models:
  - name: region_group_flows
    description: >-
      Flows between region groups, such as east and west. One row per pair of groups and year, among
      graduates whose place of work is known. A level with no groups has no rows.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, year, study_group, work_group]
    columns:
      - name: level
        data_type: varchar
        description: The regions' level.
      - name: year
        data_type: integer
        description: The year of the flows.
      - name: study_group
        data_type: varchar
        description: The origins' group, or `ungrouped`.
      - name: work_group
        data_type: varchar
        description: >-
          The destinations' group, `ungrouped`, `abroad`, or `other` for leavers whose region is not
          named and so may lie in any group.
      - name: graduates
        data_type: bigint
        description: Graduates of the one group who work in the other.
      - name: stayed
        data_type: bigint
        description: Those of them who work in the very region where they studied.
      - name: share_of_origin
        data_type: double
        description: Their share of the study group's graduates.
      - name: share_of_leavers
        data_type: double
        description: Their share of those who left their region, stayers aside.

unit_tests:
  - name: group_shares_leave_out_unknown_places
    model: region_group_flows
    given:
      - input: ref('regions')
        format: csv
        rows: |
          level,region_id,region_group
          region,a,east
          region,b,east
          region,c,west
          region,d,
          town,a,
      - input: ref('flows')
        format: csv
        rows: |
          level,year,study_region_id,work_region_id,graduates
          region,2020,a,a,50
          region,2020,b,a,10
          region,2020,a,c,20
          region,2020,a,d,5
          region,2020,b,abroad,15
          region,2020,b,unknown,99
          region,2020,c,c,7
          town,2020,a,a,3
    expect:
      format: csv
      rows: |
        study_group,work_group,graduates,stayed,share_of_origin,share_of_leavers
        east,east,60,50,0.6,0.2
        east,west,20,0,0.2,0.4
        east,ungrouped,5,0,0.05,0.1
        east,abroad,15,0,0.15,0.3
        west,west,7,7,1,
