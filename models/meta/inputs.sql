select * replace (coalesce(sheet, 'all') as sheet) from {{ ref('load_inputs') }}
