-- Of the channels with impressions, only content cards have a send.
{{ braze_currents.export_stream(
    "message_action = 'send' or (message_action = 'impression' and message_channel <> 'contentcard')",
    ['message_channel as channel', 'campaign_id', 'canvas_id', 'dispatch_id']
) }}
