{% macro store_columns() %}
    {{ return(dict({
        'build_id': 'integer', 'file_number': 'bigint', 'delivery_id': 'bigint', 'outcome': 'string', 'problem': 'string',
        'event_type': 'string', 'event_id': 'string', 'event_timestamp': 'timestamp', 'unusable_time': 'string',
        'delivered_at': 'timestamp', 'create_timestamp': 'timestamp', 'known_at': 'timestamp', 'loaded_at': 'timestamp',
        'user_id': 'string', 'has_bad_json': 'boolean', 'is_blanked': 'boolean',
    }, **braze_currents.payload_columns())) }}
{% endmacro %}


{# The columns of the store that hold what an event says. A duplicate keeps none of them. #}
{% macro payload_columns() %}
    {% set columns = {} %}
    {% for name in ['external_user_id', 'app_id', 'app_group_id'] + braze_currents.text_fields() + [
        'suspected_bot_click_reason', 'button_action_type', 'subscription_group_id', 'order_key', 'order_currency', 'fields',
    ] %}
        {% do columns.update({name: 'string'}) %}
    {% endfor %}
    {{ return(dict(
        columns, time_ms='bigint', duration=braze_currents.type_double(), conversion_behavior_index='integer',
        in_control_group='boolean', is_suspected_bot_click='boolean', order_total=braze_currents.type_decimal(18),
    )) }}
{% endmacro %}


{# What erasure makes of each column that it changes. #}
{% macro blanked_payload() %}
    {% set kept = braze_currents.impersonal_fields() + ['app_id', 'app_group_id', 'order_key', 'order_total', 'order_currency'] %}
    {% set values = {} %}
    {% for column in braze_currents.payload_columns() if column not in kept %}
        {% do values.update({column: braze_currents.as_text('null')}) %}
    {% endfor %}
    {{ return(dict(values, fields=braze_currents.json_pick('fields', braze_currents.impersonal_fields()))) }}
{% endmacro %}


{% macro file_columns() %}
    {{ return({
        'build_id': 'integer', 'file_number': 'bigint', 'feed': 'string', 'file_path': 'string', 'file_version': 'string',
        'event_type': 'string', 'delivered_at': 'timestamp', 'row_count': 'bigint', 'error': 'string', 'is_unreachable': 'boolean',
    }) }}
{% endmacro %}
