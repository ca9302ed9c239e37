select * from {{ loaded('corrections') }}
