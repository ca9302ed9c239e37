with trials as (
    select * from {{ ref('trials') }}
),

scores as (
    unpivot trials on log_loss, macro_f1 into name metric value score
),

-- Tied values share the mean of their ranks.
ranks as (
    select
        model_id,
        search,
        parameter,
        metric,
        rank() over (one_series order by value)
        - rank() over (one_series order by value desc) as value_rank,
        rank() over (one_series order by score)
        - rank() over (one_series order by score desc) as score_rank
    from scores
    window one_series as (partition by model_id, search, parameter, metric)
)

select
    model_id,
    search,
    parameter,
    metric,
    round(nullif(corr(value_rank, score_rank), 'nan'::double), 10) as correlation,
    count(*) as n_trials
from ranks
group by all
having count(*) >= 5
