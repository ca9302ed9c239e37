-- The name of a class of the user's own would show that somebody has it.
select destination from marts.destination_rates
where not is_small(graduates)
union
select unnest(['employed', 'self_employed', 'further_study', 'unemployed'])
