models:
  - name: flow_concentration
    description: >-
      How narrowly movers choose. One row per origin and year, and one for `all` origins together.
      Movers are graduates who work in another named region; an origin with none has no row. Where
      `named_share` is well below 1, the shares overstate concentration among all leavers.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, year, study_region_id]
    columns:
      - name: level
        data_type: varchar
        description: The regions' level.
      - name: year
        data_type: integer
        description: The year of the flows.
      - name: study_region_id
        data_type: varchar
        description: The origin, or `all`.
      - name: movers
        data_type: bigint
        description: Graduates who work in another named region.
      - name: named_share
        data_type: double
        description: Movers over all leavers, who also include `other` and `abroad`.
      - name: destinations
        data_type: bigint
        description: Regions that received any movers.
      - name: main_paths
        data_type: bigint
        description: Flows to another region that are main paths in `marts.flows`.
      - name: top_destination_id
        data_type: varchar
        description: The region that received most movers; of equals, the first by id.
      - name: top_share
        data_type: double
        description: Its share of the movers.
      - name: top_5_share
        data_type: double
        description: The five largest destinations' share of the movers.
      - name: herfindahl
        data_type: double
        description: The sum of the destinations' squared shares, which is 1 if all go to one place.
      - name: effective_destinations
        data_type: double
        description: The number of equal destinations that would be as concentrated, 1 / herfindahl.

unit_tests:
  - name: concentration_is_among_movers_to_named_regions
    model: flow_concentration
    given:
      - input: ref('flows')
        format: csv
        rows: |
          level,year,study_region_id,work_region_id,is_region,is_main_path,graduates
          region,2020,a,a,true,true,500
          region,2020,a,b,true,true,4
          region,2020,a,c,true,false,4
          region,2020,a,abroad,false,false,8
          region,2020,a,unknown,false,false,70
          region,2020,b,c,true,true,8
          region,2020,b,a,true,false,0
          region,2020,c,other,false,false,40
    expect:
      format: csv
      rows: |
        study_region_id,movers,named_share,destinations,main_paths,top_destination_id,top_share,herfindahl
        a,8,0.5,2,1,b,0.5,0.5
        b,8,1,1,1,c,1,1
        all,16,0.25,2,2,c,0.75,0.625
