models:
  - name: int_region_lineage
    description: Each place and the region that holds it at each level.
  - name: int_top_regions
    description: Each place and its province, or other top-level region.
  - name: int_cohorts
    description: Each cohort, and whether it is open.
  - name: int_flow_sources
    description: Flows from students and from data/flows, and which of the two is used.
  - name: int_flows
    description: The flows in use, at each level that they support.
  - name: int_origins
    description: Stayers, leavers and unknowns by origin and institution.
  - name: int_student_groups
    description: Students, with blank groups named `unknown`.
  - name: int_destination_counts
    description: Students counted by their finest group and destination.
  - name: int_group_sizes
    description: All, known and placed graduates, for each group and total.
  - name: int_all_marts
    description: Depends on every mart, so that the analyses run after them all.
  - name: int_mart_notes
    description: Why a mart is empty or incomplete.
