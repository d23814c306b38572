select
    event_id,
    event_type,
    event_timestamp,
    create_timestamp,
    user_id,
    external_user_id,
    app_id,
    app_group_id,
    name as event_name,
    properties,
    loaded_at
from {{ ref('int_braze_events') }}
where is_custom_event
