models:
  - name: net_flows
    description: >-
      The balance between each pair of regions. One row per region, partner and year with a flow
      either way, so each pair appears from both sides. A direction with no flow is null, not zero,
      where its origin names no other region that year, or has over a tenth of its leavers under
      `other`.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, year, region_id, partner_id]
    columns:
      - name: level
        data_type: varchar
        description: The regions' level.
      - name: year
        data_type: integer
        description: The year of the flows.
      - name: region_id
        data_type: varchar
        description: The region whose gain is measured.
      - name: partner_id
        data_type: varchar
        description: The other region.
      - name: outflow
        data_type: bigint
        description: Graduates of the region who work in the partner.
      - name: inflow
        data_type: bigint
        description: Graduates of the partner who work in the region.
      - name: net_inflow
        data_type: bigint
        description: Inflow less outflow.
      - name: effectiveness
        data_type: double
        description: Net inflow over both flows together, from -1 (all out) to 1 (all in).

unit_tests:
  - name: a_flow_is_zero_only_where_it_could_have_been_seen
    model: net_flows
    given:
      - input: ref('flows')
        format: csv
        rows: |
          level,year,study_region_id,work_region_id,is_region,graduates
          region,2020,a,a,true,100
          region,2020,a,b,true,30
          region,2020,a,c,true,5
          region,2020,a,d,true,2
          region,2020,b,a,true,10
          region,2020,c,c,true,50
          region,2020,c,other,false,20
          region,2020,d,other,false,1
          region,2020,d,e,true,9
          region,2020,c,d,true,3
    expect:
      format: csv
      rows: |
        region_id,partner_id,outflow,inflow,net_inflow,effectiveness
        a,b,30,10,-20,-0.5
        b,a,10,30,20,0.5
        a,c,5,,,
        c,a,,5,,
        a,d,2,0,-2,-1
        d,a,0,2,2,1
        d,e,9,,,
        e,d,,9,,
        c,d,3,0,-3,-1
        d,c,0,3,3,1
