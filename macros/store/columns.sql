{# The version of the stored tables' layout: the store, the ledger and the erased profiles. #}
{% macro format_version() %}{{ return(1) }}{% endmacro %}


{# The store's columns and their types. #}
{% macro store_columns() %}
    {% set columns = {
        'build_id': 'integer', 'file_number': 'bigint', 'delivery_id': 'bigint', 'outcome': 'string', 'problem': 'string',
        'event_type': 'string', 'event_id': 'string', 'event_timestamp': 'timestamp', 'unusable_time': 'string',
        'delivered_at': 'timestamp', 'create_timestamp': 'timestamp', 'known_at': 'timestamp',
        'user_id': 'string', 'has_bad_json': 'boolean', 'is_blanked': 'boolean',
    } %}
    {% do columns.update(braze_currents.payload_columns()) %}
    {{ return(columns) }}
{% endmacro %}


{# The columns that hold what an event says. A duplicate keeps none of them. #}
{% macro payload_columns() %}
    {% set columns = {}.fromkeys(['external_user_id', 'app_id', 'app_group_id'] + braze_currents.text_fields(), 'string') %}
    {% do columns.update({
        'time_ms': 'bigint', 'duration': 'double', 'conversion_behavior_index': 'integer',
        'in_control_group': 'boolean', 'is_suspected_bot_click': 'boolean',
        'order_total': 'decimal(18, 6)', 'order_currency': 'string', 'fields': 'string',
    }) %}
    {{ return(columns) }}
{% endmacro %}


{# The payload as a select list, with all but the impersonal fields blank where `condition` holds. #}
{% macro payload(condition) %}
    {%- set impersonal = braze_currents.impersonal_fields() -%}
    {%- for column in braze_currents.payload_columns() %}
        {% if column == 'fields' -%}
            case when {{ condition }} then {{ braze_currents.json_pick([column], impersonal) }} else fields end as fields
        {%- elif column in impersonal or column in ('app_id', 'app_group_id', 'order_total', 'order_currency') -%}
            {{ column }}
        {%- else -%}
            case when not ({{ condition }}) then {{ column }} end as {{ column }}
        {%- endif %}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The conditions under which an event must hold nothing personal. A merge may carry the external id of either side. #}
{% macro reasons_to_blank(erased_profiles) %}
    {% set is_erased = ' in (select user_id from ' ~ erased_profiles ~ ')' %}
    {{ return(['user_id' ~ is_erased, 'orphaned_by_id' ~ is_erased] + ([] if braze_currents.setting('include_pii') is true else ['user_id is null'])) }}
{% endmacro %}


{% macro must_be_blank(erased_profiles) -%}
    coalesce({{ braze_currents.reasons_to_blank(erased_profiles) | join(' or ') }}, false)
{%- endmacro %}
