select * from {{ loaded('erased_students') }}
