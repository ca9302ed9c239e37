{# Users' text stays text in SQL. #}
{% macro literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}

{% macro identifier(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}
