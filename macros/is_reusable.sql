{# `meta` describes this very build, and analysts' models may read the clock or other files. #}
{% macro is_reusable(relation) %}
    {{ return(relation.schema in ['sources', 'intermediate', 'marts', 'stats', 'ml']) }}
{% endmacro %}
