-- The events that a daily job slicing by event date never reads: each arrived after its own day had been read.
select
    event_type,
    event_id,
    event_timestamp,
    create_timestamp
from {{ ref('fct_braze_events') }}
where cast(create_timestamp as date) > cast(event_timestamp as date)
order by create_timestamp, event_type, event_id
