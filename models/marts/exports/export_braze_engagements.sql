{{ braze_currents.export_stream(
    'is_human_open or is_human_click',
    ['message_channel as channel', 'campaign_id', 'canvas_id', 'dispatch_id']
) }}
