seeds:
  - name: cn_neighbours
    description: >
      Who borders whom, each pair once. Provinces are derived from Natural Earth (public domain)
      and prefectures from cnmaps-data (MIT); rolled up, the prefectures give the same 68 provincial
      borders. No pair meets only at a point, so queen and rook agree. The two `strait` rows link
      Hainan to Guangdong, and Haikou to Zhanjiang.
    config:
      column_types: {region_id: varchar, neighbour_id: varchar}
