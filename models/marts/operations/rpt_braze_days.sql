select
    day as closed_date,
    closed_at,
    closed_by,
    event_count
from {{ ref('stg_braze_closed_days') }}
