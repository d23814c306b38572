select
    {{ braze_currents.fact_keys() }},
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
    is_bot_click
from {{ ref('int_braze_events') }}
where event_type like 'users.messages.%'
