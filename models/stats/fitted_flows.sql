select
    * replace (
        graduates - fitted as residual,
        graduates / nullif(fitted, 0) as ratio
    )
from {{ fitted('run_analyses', 'fitted_flows') }}
