{{ braze_currents.blocks(
    event=['users.behaviors.app.SessionStart', 'users.behaviors.CustomEvent', 'users.behaviors.Purchase'],
    by_inactivity_seconds=1800,
    aggregates=[
        {'name': 'session_start_count', 'aggregate': 'count', 'event': 'users.behaviors.app.SessionStart'},
        {'name': 'custom_event_count', 'aggregate': 'count', 'event': 'users.behaviors.CustomEvent'},
        {'name': 'purchase_event_count', 'aggregate': 'count', 'event': 'users.behaviors.Purchase'},
    ]
) }}
