select
    * replace (
        coalesce(model, 'all') as model,
        coalesce(status, 'ok') as status
    )
from {{ fitted('run_analyses', 'fits') }}
