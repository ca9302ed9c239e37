{# `conf_low` and `conf_high`: the 95% score interval of Wilson (1927) for hits out of n. #}
{% macro wilson_interval(hits, n) -%}
    {%- set z = '1.959963984540054::double' -%}
    {%- set centre = hits ~ ' + ' ~ z ~ '^2 / 2' -%}
    {%- set spread = z ~ ' * sqrt(' ~ hits ~ ' * (1 - ' ~ hits ~ ' / ' ~ n ~ ') + ' ~ z ~ '^2 / 4)' -%}
    if({{ hits }} = 0, 0, ({{ centre }} - {{ spread }}) / ({{ n }} + {{ z }}^2)) as conf_low,
    if({{ hits }} = {{ n }}, 1, ({{ centre }} + {{ spread }}) / ({{ n }} + {{ z }}^2)) as conf_high
{%- endmacro %}
