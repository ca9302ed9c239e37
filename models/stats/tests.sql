select
    * replace (
        coalesce(model, 'all') as model,
        coalesce(test, 'all') as test,
        coalesce(variable, 'all') as variable,
        coalesce(specification, 'all') as specification,
        coalesce(status, 'ok') as status
    )
from {{ fitted('run_analyses', 'tests') }}
