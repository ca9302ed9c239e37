-- Which groups of past students were most often unemployed?
select
    rule,
    students,
    share as unemployed_share
from {{ ref('tree_rules') }}
where destination = 'unemployed' and students >= 50
order by share desc
limit 10
