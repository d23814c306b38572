{# For each declared type: the kind of value that it gives, and the report's reason for text that is not one. #}
{% macro field_types() %}
    {{ return({
        'string': {'kind': 'string'},
        'number': {'kind': 'number', 'reason': 'not a number'},
        'boolean': {'kind': 'boolean', 'reason': 'not true or false'},
        'timestamp': {'kind': 'timestamp', 'reason': 'not an ISO time'},
        'unix_seconds': {'kind': 'timestamp', 'reason': 'not Unix seconds'},
        'unix_milliseconds': {'kind': 'timestamp', 'reason': 'not Unix milliseconds'},
        'list': {'kind': 'list', 'reason': 'not a list'},
    }) }}
{% endmacro %}


{% macro sql_type(kind) %}
    {{ return({'number': 'decimal(28, 6)', 'boolean': 'boolean', 'timestamp': 'timestamp'}.get(kind, dbt.type_string())) }}
{% endmacro %}


{# Text as a declared type, or null. None of these can fail. #}
{% macro parse_text(text, type) -%}
    {%- if type == 'number' -%}
        case when {{ dbt.position("'_'", text) | trim }} = 0 then {{ braze_currents.try_cast(text, braze_currents.sql_type(type)) }} end
    {%- elif type == 'boolean' -%}
        case when lower({{ text }}) in ('true', '1') then true when lower({{ text }}) in ('false', '0') then false end
    {%- elif type == 'timestamp' -%}
        {{ braze_currents.parse_iso_time(text) }}
    {%- elif type.startswith('unix') -%}
        {#- The ranges end in 2200 and do not overlap, so a value in the other unit is reported. -#}
        {%- set least, most, micros = (1, 7258118400, 1000000) if type == 'unix_seconds' else (10**10, 7258118400000, 1000) -%}
        {%- set number = braze_currents.parse_text(text, 'number') -%}
        case when {{ number }} between {{ least }} and {{ most }} then {{ braze_currents.from_micros('floor(' ~ number ~ ' * ' ~ micros ~ ')') }} end
    {%- elif type == 'list' -%}
        {{ braze_currents.json_items(text) }}
    {%- else -%}
        {{ text }}
    {%- endif -%}
{%- endmacro %}


{# The offset is applied here because a cast ignores it or depends on the session's zone. With none, the time is UTC. #}
{% macro parse_iso_time(text) -%}
    {%- set pattern = '^([12]\\d{3}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d([.]\\d+)?)?)?) ?(Z|([+-])([01]\\d):?([0-5]\\d)?)?$' -%}
    {%- set local = braze_currents.try_cast(braze_currents.replace_matches(text, pattern, '\\1'), 'timestamp') -%}
    {%- set hours = 'coalesce(' ~ braze_currents.try_cast(braze_currents.replace_matches(text, pattern, '\\6\\7'), 'bigint') ~ ', 0)' -%}
    {%- set minutes = 'coalesce(' ~ braze_currents.try_cast(braze_currents.replace_matches(text, pattern, '\\6\\8'), 'bigint') ~ ', 0)' -%}
    case when {{ braze_currents.matches(text, pattern) }}
        then {{ braze_currents.from_micros(braze_currents.to_micros(local) ~ ' - (' ~ hours ~ ' * 60 + ' ~ minutes ~ ') * 60000000') }} end
{%- endmacro %}


{# Two comma-separated texts as a list of `item chr(3) value`, both JSON. Null unless every item has a usable value. #}
{% macro zip_texts(plan, items, values, type) %}
    {% set items, values = braze_currents.split(items, "','"), braze_currents.split(values, "','") %}
    {% set value = braze_currents.parse_text('nullif(trim(' ~ braze_currents.list_item(values, 'cast(place as integer)') ~ "), '')", type) %}
    {% set item = braze_currents.as_json('nullif(trim(' ~ braze_currents.item_of(items) ~ "), '')", 'string') %}
    {% set joined = braze_currents.join_items(items, item ~ ' || chr(3) || ' ~ braze_currents.as_json(value, braze_currents.field_types()[type].kind)) %}
    {% set pairs = braze_currents.derived_column(plan, braze_currents.split(joined, 'chr(2)')) %}
    {% set is_whole = braze_currents.list_length(pairs) ~ ' = ' %}
    {{ return('case when ' ~ is_whole ~ braze_currents.list_length(items) ~ ' and ' ~ is_whole ~ braze_currents.list_length(values) ~ ' then ' ~ pairs ~ ' end') }}
{% endmacro %}


{# A value of the given kind as JSON text, which holds no control character. Engines pad numbers and times differently. #}
{% macro as_json(value, kind, is_key=false) %}
    {% set text = braze_currents.as_text(value) %}
    {% set text = braze_currents.replace_matches(text, '([.]\\d*[1-9])0*([+]00)?$|([.]0+)([+]00)?$|[+]00$', '\\1') if kind in ('number', 'timestamp') else text %}
    {{ return(text if kind in ('number', 'boolean') and not is_key else braze_currents.json_of(text)) }}
{% endmacro %}
