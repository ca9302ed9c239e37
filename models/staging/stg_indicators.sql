select * from {{ loaded('indicators') }}
