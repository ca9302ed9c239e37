-- Nested models laid out as in a journal: terms down, models across, stars and t values.
select * from stats.journal_table('what_attracts')
