{# The great-circle distance between the centres of two rows of `regions`. #}
{% macro distance_km(a, b) -%}
    2 * 6371.0088 * asin(round(sqrt(
        sin(radians({{ a }}.latitude - {{ b }}.latitude) / 2)^2
        + cos(radians({{ a }}.latitude)) * cos(radians({{ b }}.latitude))
        * sin(radians({{ a }}.longitude - {{ b }}.longitude) / 2)^2
    ), 14))
{%- endmacro %}
