{#
    The snapshot's own columns. A feature aggregates `value` over the rows of its `steps` (CTEs of
    int_braze_profile_days) for which `when` holds, in the last `window_days` or for all time. Features that name the
    same `measure` share its stored parts. `whose` limits a latest value to the survivor's own events, or prefers them.
#}
{% macro built_in_features() %}
    {% set sessions = {'measure': 'sessions', 'steps': ['session_starts'], 'value': 'event_timestamp', 'type': 'timestamp'} %}
    {% set orders = {'topic': 'orders', 'steps': ['orders']} %}
    {% set purchases = dict(orders, measure='purchases', when="kind = 'purchase'") %}
    {% set revenue = dict(orders, measure='revenue', value='revenue', aggregate='strict_sum') %}
    {% set sends = {'measure': 'sends', 'when': "message_action = 'send'", 'aggregate': 'count'} %}
    {% set latest = {'aggregate': 'last', 'order': 'value_order', 'whose': 'own first'} %}
    {% set features = [
        {'name': 'external_user_id', 'aggregate': 'last', 'value': 'external_user_id', 'whose': 'own', 'when': "event_type <> 'users.UserOrphan'"},
        dict(latest, name='app_group_id', value='app_group_id', steps=['events', 'survivors']),
        dict(sessions, name='first_session_at', aggregate='min'),
        dict(sessions, name='last_session_at', aggregate='max'),
        dict(sessions, name='days_since_last_session', aggregate='days_since_last'),
        dict(sessions, name='sessions_7d', aggregate='count', window_days=7),
        dict(sessions, name='sessions_30d', aggregate='count', window_days=30),
        dict(sessions, name='sessions_lifetime', aggregate='count'),
        {'name': 'avg_session_seconds_30d', 'measure': 'durations', 'steps': ['session_durations'], 'aggregate': 'avg',
            'value': 'cast(duration_seconds as decimal(18, 6))', 'window_days': 30},
        dict(purchases, name='purchases_30d', aggregate='count', window_days=30),
        dict(purchases, name='purchases_lifetime', aggregate='count'),
        dict(purchases, name='days_since_last_purchase', aggregate='days_since_last'),
        dict(orders, name='cancellations_30d', when="kind = 'cancellation'", aggregate='count', window_days=30),
        dict(revenue, name='revenue_30d', window_days=30),
        dict(revenue, name='revenue_lifetime'),
        dict(sends, name='messages_sent_7d', window_days=7),
        dict(sends, name='messages_sent_30d', window_days=30),
        {'name': 'opens_30d', 'when': 'is_human_open', 'aggregate': 'count', 'window_days': 30},
        {'name': 'clicks_30d', 'when': 'is_human_click', 'aggregate': 'count', 'window_days': 30},
        {'name': 'conversions_30d', 'when': 'is_conversion', 'aggregate': 'count', 'window_days': 30},
        {'name': 'custom_events_30d', 'when': 'is_custom_event', 'aggregate': 'count', 'window_days': 30},
    ] %}
    {% for field in ['country', 'language', 'timezone', 'platform'] %}
        {% do features.append(dict(latest, name=field, value=field)) %}
    {% endfor %}
    {% for channel in ['email', 'push', 'sms', 'whatsapp'] %}
        {% do features.append(dict(
            latest, name=channel ~ '_subscription_state', value='lower(subscription_status)', whose='own',
            topic='subscriptions', steps=['subscriptions'], when="lower(coalesce(channel, 'email')) = '" ~ channel ~ "'"
        )) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{# The columns of dim_braze_profiles that come from a profile's own events. #}
{% macro profile_features() %}
    {% set earliest = {'aggregate': 'min', 'value': 'cast(known_at as date)', 'type': 'date'} %}
    {{ return([
        dict(earliest, name='first_known_date', steps=['events', 'survivors']),
        dict(earliest, name='identified_date', when="external_user_id is not null and event_type <> 'users.UserOrphan'"),
    ]) }}
{% endmacro %}


{# The parts of int_braze_profile_days, or with `lifetime` of int_braze_profile_totals. #}
{% macro built_in_parts(lifetime=false) %}
    {% set features = braze_currents.built_in_features() + braze_currents.profile_features() %}
    {{ return(braze_currents.feature_parts(features | rejectattr('window_days') if lifetime else features)) }}
{% endmacro %}
