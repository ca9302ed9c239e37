{# Stands in for a contract on a table that also has users' own columns. #}
{% test column_types(model, types) %}
select expected.*
from (
    values
    {% for name, type in types.items() %}
        ('{{ name }}', '{{ type }}'){{ ',' if not loop.last }}
    {% endfor %}
) as expected (column_name, column_type)
anti join (describe {{ model }}) as actual
    on expected.column_name = actual.column_name and expected.column_type = lower(actual.column_type)
{% endtest %}
