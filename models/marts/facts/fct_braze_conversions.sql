select
    event_id,
    event_type,
    event_timestamp,
    create_timestamp,
    user_id,
    external_user_id,
    app_id,
    app_group_id,
    campaign_id,
    campaign_name,
    message_variation_id,
    canvas_id,
    canvas_name,
    canvas_variation_id,
    canvas_step_id,
    conversion_behavior_index,
    loaded_at
from {{ ref('int_braze_events') }}
where is_conversion or is_conversion_copy
