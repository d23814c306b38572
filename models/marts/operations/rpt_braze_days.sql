select
    day as closed_date,
    closed_at,
    closed_by,
    row_count as event_count
from ({{ braze_currents.closed_days() }}) as days
