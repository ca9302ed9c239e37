{# A table that `load_inputs` read from the workspace. #}
{% macro loaded(table) -%}
    {%- do ref('load_inputs') -%}
    sources.{{ table }}
{%- endmacro %}
