select
    {{ braze_currents.fact_keys() }},
    name as event_name,
    properties
from {{ ref('int_braze_events') }}
where is_custom_event
