{% set job_details = ['employer_type', 'industry', 'occupation', 'major_match', 'satisfaction'] %}

with students as not materialized (
    select
        students.*,
        coalesce(work.region_id, students.work_region_id) as work_region,
        case
            when work.region_id is null then students.work_region_id else work.region_group
        end as work_region_group
    from {{ ref('int_student_groups') }} as students
    left join {{ ref('int_top_regions') }} as work on students.work_region_id = work.place_id
),

answers as (
    {% for dimension in ['destination_detail', 'work_region', 'work_region_group'] + job_details %}
        select
            cohort_year,
            institution,
            college,
            major,
            degree_level,
            '{{ dimension }}' as dimension,
            {{ dimension }} as value,
            count(*) as graduates
        from students
        where {{ 'true' if dimension == 'destination_detail' else 'is_working' }}
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

totals as (
    select
        {{ group_keys('answers') }},
        answers.dimension,
        answers.value,
        sum(answers.graduates)::bigint as graduates
    from answers
    {{ group_by_every_total('answers', ['dimension', 'value']) }}
),

bases as (
    select
        *,
        (sum(graduates) filter (value is not null) over question)::bigint as known,
        sum(graduates) over question as asked
    from totals
    window question as (
        partition by cohort_year, institution, college, major, degree_level, dimension
    )
)

select
    bases.* exclude (bases.asked),
    bases.graduates / bases.known as share,
    {{ wilson_interval('bases.graduates', 'bases.known') }},
    bases.known / bases.asked as known_share,
    cohorts.is_open_cohort
from bases
inner join {{ ref('int_cohorts') }} as cohorts
    on bases.cohort_year is not distinct from cohorts.cohort_year
where bases.value is not null
