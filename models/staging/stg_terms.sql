select * from {{ loaded('terms') }}
