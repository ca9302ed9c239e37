models:
  - name: regions
    description: >-
      The regions that every other table refers to: China's provinces and prefectures, or those in
      data/regions. The four municipalities appear at both levels.
    data_tests:
      - unique_key:
          arguments:
            columns: [level, region_id]
    columns:
      - name: level
        data_type: varchar
        description: '{{ doc("level") }}'
      - name: region_id
        data_type: varchar
        description: The region's code. For China, six digits from GB/T 2260.
      - name: name
        data_type: varchar
        description: The region's name.
      - name: region_group
        data_type: varchar
        description: For China, `east`, `central`, `west` or `northeast`.
      - name: parent_id
        data_type: varchar
        description: The coarser region that holds this one. Null at the top level.
      - name: latitude
        data_type: double
        description: The latitude of the region's centre, in degrees.
      - name: longitude
        data_type: double
        description: The longitude of the region's centre, in degrees.
      - name: geometry
        data_type: blob
        description: >-
          The shape from data/regions as WKB, in longitude and latitude. Null if there is none.
