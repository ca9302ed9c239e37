select * from {{ loaded('flows') }}
