{# Schema names are part of the public contract, so they take no target prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- if node.resource_type == 'model' and node.original_file_path.startswith('custom')
        and custom_schema_name != 'custom' -%}
        {%- do exceptions.raise_compiler_error(
            'The model ' ~ node.name ~ ' sets a schema, but your models are published in `custom`. '
            ~ 'Remove that setting.'
        ) -%}
    {%- endif -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
