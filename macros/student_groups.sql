{# Keys and grouping for tables by cohort, institution, college, major and degree level, where
   each of the last four may be `all`. They read `int_student_groups`, or a count of it. #}
{% macro group_keys(alias) -%}
    {{ alias }}.cohort_year,
    coalesce({{ alias }}.institution, 'all') as institution,
    coalesce({{ alias }}.college, 'all') as college,
    coalesce({{ alias }}.major, 'all') as major,
    coalesce({{ alias }}.degree_level, 'all') as degree_level
{%- endmacro %}

{% macro group_by_every_total(alias, also=[]) -%}
    {%- set parts = ['institution', 'college', 'major', 'degree_level'] -%}
    group by
        {% for column in ['cohort_year'] + also %}{{ alias }}.{{ column }}, {% endfor %}
        cube ({% for part in parts %}{{ alias }}.{{ part }}{{ ', ' if not loop.last }}{% endfor %})
    having
        {% for part in parts -%}
            (grouping({{ alias }}.{{ part }}) = 1 or {{ alias }}.{{ part }} is not null)
            {{ 'and' if not loop.last }}
        {% endfor %}
{%- endmacro %}

{% macro same_group(left, right) -%}
    {{ left }}.cohort_year is not distinct from {{ right }}.cohort_year
    {%- for part in ['institution', 'college', 'major', 'degree_level'] %}
    and {{ left }}.{{ part }} = {{ right }}.{{ part }}
    {%- endfor %}
{%- endmacro %}
