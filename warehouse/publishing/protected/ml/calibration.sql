select
    model_id,
    destination,
    bin,
    headcount(students) as students,
    share_of(students, columns(['mean_probability', 'observed_rate'])),
    share_low(students, conf_low) as conf_low,
    share_high(students, conf_high) as conf_high
from ml.calibration
where not is_small(students) and destination in (from named_destinations)
