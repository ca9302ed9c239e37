select * from {{ loaded('settings') }}
