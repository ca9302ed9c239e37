{# The rows that a runner model produced for a table, typed by that table's contract. #}
{% macro fitted(runner, table) -%}
    {%- do ref(runner) -%}
    results.{{ runner }}__{{ table }}
{%- endmacro %}
