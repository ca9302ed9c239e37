{# The parts of `stats.journal_table`, which `published_macros` puts together. #}

{% macro journal_heading() -%}
    case
        when equation = 'all' then if(model = 'all', 'estimate', model)
        else if(model = 'all', '', model || ': ') || equation
    end
{%- endmacro %}

{# Each analysis's headings, in the order that its method gave them. #}
{% macro journal_headings() %}
    {% set headings = {} %}
    {% if adapter.get_relation(target.database, 'stats', 'coefficients') %}
        {% for analysis, heading in run_query(
            'select analysis, ' ~ journal_heading() ~ ' as heading from stats.coefficients '
            ~ "group by all order by analysis, min((subset != 'all', position)), heading"
        ) %}
            {% do headings.setdefault(analysis, []).append(heading) %}
        {% endfor %}
    {% endif %}
    {{ return(headings) }}
{% endmacro %}

{# An expression for the text of the query that lays out `analysis_name`. #}
{% macro journal_choice(headings) -%}
    {%- set hint = 'No analysis of that name has coefficients. Choose from: ' -%}
    {%- set refusal = 'select error(' ~ literal(hint ~ (headings | join(', ') or 'none')) ~ ')' -%}
    case
    {% for analysis, names in headings.items() %}
        when analysis_name = {{ literal(analysis) }} then {{ literal(journal_pivot(names)) }}
    {% endfor %}
    when true then {{ literal(refusal) }}
    end
{%- endmacro %}

{% macro journal_pivot(headings) -%}
    select label as term
    {%- for heading in headings %},
        coalesce(max(cell) filter (heading = {{ literal(heading) }}), '')
        as {{ identifier(heading) }}
    {%- endfor %}
    from cells group by part, place, line, label order by part, place, line
{%- endmacro %}

{# CTEs that end in `cells`: one row per printed cell. #}
{% macro journal_cells() -%}
    {%- set footer = [
        ('Observations', 'n_obs'),
        ('Units', 'n_entities'),
        ('R²', "printf('%.3f', r_squared)"),
        ('Pseudo R²', "printf('%.3f', pseudo_r_squared)"),
        ('Errors', 'covariance_type'),
        ('Clusters', 'n_clusters'),
    ] -%}
    terms as (
        select
            *,
            {{ journal_heading() }} as heading,
            term || if(regime = 'all', '', ' [regime ' || regime || ']') as label,
            if(term = '(intercept)', 2, 1) as part,
            min(position) over (partition by term, regime) as place,
            '%.' || digits || if(abs(estimate) < pow(10, 1 - digits), 'e', 'f') as layout
        from stats.coefficients
        where analysis = analysis_name and subset = subset_name
    ),

    summaries as (
        select distinct terms.heading, fits.*
        from terms inner join stats.fits as fits using (analysis, subset, model)
    ),

    all_cells as (
        select
            part, place, 1 as line, label, heading,
            coalesce(printf(layout, estimate), status) || case
                when p_value < 0.01 then '***'
                when p_value < 0.05 then '**'
                when p_value < 0.1 then '*'
                else ''
            end as cell
        from terms
        union all
        select part, place, 2, '', heading, printf('(%.2f)', statistic) from terms
        union all
        select 0, 0, 0, '', '', case
            when count(*) = 0 then error('No coefficients for the subset ' || subset_name || '.')
        end
        from terms
    {%- for label, cell in footer %}
        union all
        select 3, {{ loop.index }}, 1, '{{ label }}', heading, cast({{ cell }} as varchar)
        from summaries
    {%- endfor %}
    ),

    cells as (select * from all_cells where cell is not null)
{%- endmacro %}
