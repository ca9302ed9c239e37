{# Fails on the rows where a condition is false. A null passes. #}
{% test holds(model, condition) %}
select * from {{ model }}
where not ({{ condition }})
{% endtest %}
