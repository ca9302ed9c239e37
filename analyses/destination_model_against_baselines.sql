-- Does the destination model beat the other learners and the simple rules on held-out students?
with models as (
    select * from {{ ref('models') }}
),

champions as (
    select model_id from models
    where task = 'destination' and is_champion
)

select
    models.as_of_term,
    metrics.metric,
    models.algorithm,
    metrics.value,
    metrics.conf_low,
    metrics.conf_high
from models
inner join champions on coalesce(models.baseline_of, models.model_id) = champions.model_id
inner join {{ ref('metrics') }} as metrics on models.model_id = metrics.model_id
where
    metrics.split = 'test'
    and metrics.period = 'all'
    and metrics.metric in ('macro_f1', 'precision_top_10')
order by models.as_of_term asc, metrics.metric asc, metrics.value desc
