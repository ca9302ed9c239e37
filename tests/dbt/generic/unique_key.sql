{% test unique_key(model, columns) %}
select
    {{ columns | join(', ') }},
    count(*) as copies
from {{ model }}
{% if is_reusable(model) -%}
    -- An unchanged table passed when it was built.
    where not gradmart_is_unchanged()
{%- endif %}
group by all
having count(*) > 1
{% endtest %}
