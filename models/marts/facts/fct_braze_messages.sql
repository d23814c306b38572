select
    event_id,
    event_type,
    event_timestamp,
    create_timestamp,
    user_id,
    external_user_id,
    app_id,
    app_group_id,
    message_channel as channel,
    message_action as action,
    dispatch_id,
    campaign_id,
    campaign_name,
    message_variation_id,
    canvas_id,
    canvas_name,
    canvas_variation_id,
    canvas_step_id,
    is_machine_open,
    is_bot_click,
    loaded_at
from {{ ref('int_braze_events') }}
where message_channel is not null
