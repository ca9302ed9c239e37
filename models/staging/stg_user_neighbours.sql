select * from {{ loaded('neighbours') }}
