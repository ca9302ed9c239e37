{# dbt-duckdb's own reads a seed from where the project stood when it was parsed, which is wrong
   once a workspace has moved, and takes brackets in that path for a pattern. #}
{% macro duckdb__load_csv_rows(model, agate_table) %}
    {% set path = invocation_args_dict.project_dir ~ '/' ~ model.original_file_path %}
    {% set sql %}
        copy {{ this }} from {{ literal(modules.re.sub('([*?[])', '[\\1]', path)) }} (header)
    {% endset %}
    {% do adapter.add_query(sql) %}
    {{ return(sql) }}
{% endmacro %}
