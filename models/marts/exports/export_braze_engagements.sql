select
    row_id,
    event_id,
    sent_for as external_user_id,
    app_group_id,
    event_type,
    event_timestamp,
    sent_at as create_timestamp,
    message_channel as channel,
    campaign_id,
    canvas_id,
    dispatch_id,
    shown_fields as properties,
    updated_at as {{ adapter.quote('UPDATED_AT') }}
from {{ ref('int_braze_export_events') }}
where is_outcome and (is_human_open or is_human_click)
