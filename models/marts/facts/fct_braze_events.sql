select
    event_id,
    event_type,
    event_timestamp,
    create_timestamp,
    user_id,
    external_user_id,
    app_id,
    app_group_id,
    {{ braze_currents.shown_json() }} as properties,
    loaded_at
from {{ ref('int_braze_events') }}
