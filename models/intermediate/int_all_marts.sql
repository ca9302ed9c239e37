{{ config(materialized='view') }}

{% for name in [
    'regions', 'flows', 'flow_sources', 'retention', 'institution_retention', 'mobility_types',
    'region_indicators', 'region_panel', 'student_terms', 'student_features', 'student_outcomes',
    'destination_rates', 'placement_rates', 'placement_parts', 'outcome_breakdown', 'salaries',
    'net_flows', 'flow_concentration', 'region_group_flows',
    'stg_user_neighbours', 'cn_neighbours', 'cn_areas', 'cn_universities',
] %}
-- depends_on: {{ ref(name) }}
{% endfor %}
select true as is_built
