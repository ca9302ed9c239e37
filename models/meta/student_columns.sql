select * from {{ loaded('student_columns') }}
