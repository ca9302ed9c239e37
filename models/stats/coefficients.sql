select
    * replace (
        coalesce(model, 'all') as model,
        coalesce(equation, 'all') as equation,
        coalesce(regime, 'all') as regime,
        cast(row_number() over (partition by analysis, subset order by rowid) as integer)
            as position,
        coalesce(status, 'ok') as status
    )
from {{ fitted('run_analyses', 'coefficients') }}
