select day as calendar_date
from ({{ braze_currents.day_range("date '2010-01-01'", "date '2050-01-01'") }}) as days
