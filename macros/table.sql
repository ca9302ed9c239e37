{# Our tables are kept from last night when nothing has changed. They need no swap either, since
   nobody reads the build's own database. Other tables are left to dbt-duckdb. #}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if model.language == 'sql' and not is_reusable(this) %}
        {{ return(dbt.materialization_table_duckdb()) }}
    {% endif %}
    {% set relation = this.incorporate(type='table') %}
    {% if is_reusable(this) and run_query('select gradmart_is_unchanged()')[0][0] %}
        {% call noop_statement('main', 'unchanged') %}{% endcall %}
        {{ return({'relations': [relation]}) }}
    {% endif %}

    {% do drop_relation_if_exists(load_cached_relation(this)) %}
    {% call statement('main', language=model.language) -%}
        {{- create_table_as(false, relation, compiled_code, model.language) }}
    {%- endcall %}
    {% do adapter.commit() %}
    {% if model.language == 'python' %}
        {# Raised here because dbt-duckdb adds a traceback to whatever a model raises. #}
        {% set mistake = run_query('select gradmart_take_mistake()')[0][0] %}
        {% if mistake %}{% do exceptions.raise_compiler_error(mistake) %}{% endif %}
    {% endif %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
