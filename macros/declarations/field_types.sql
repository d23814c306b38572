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
    {{ return({'number': 'decimal(28, 6)', 'boolean': 'boolean', 'timestamp': 'timestamp'}.get(kind, 'string')) }}
{% endmacro %}


{# Text as a declared type, or null. None of these can fail. #}
{% macro parse_text(text, type) -%}
    {%- if type == 'number' -%}
        case when instr({{ text }}, '_') = 0 then try_cast({{ text }} as {{ braze_currents.sql_type(type) }}) end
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
{% macro parse_iso_time(text) %}
    {% set pattern = '^([12]\\d{3}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:[.]\\d+)?)?)?) ?(?:Z|([+-])([01]\\d):?([0-5]\\d)?)?$' %}
    {% set group = 'regexp_extract(' ~ text ~ ', ' ~ braze_currents.text(pattern) ~ ', ' %}
    {% set minutes = 'coalesce(try_cast(' ~ group ~ '3) as bigint), 0) * 60 + coalesce(try_cast(' ~ group ~ '4) as bigint), 0)' %}
    {% set local = braze_currents.to_micros('try_cast(' ~ group ~ '1) as timestamp)') %}
    {{ return(braze_currents.from_micros(local ~ ' + (' ~ minutes ~ ') * case ' ~ group ~ "2) when '-' then 60000000 else -60000000 end")) }}
{% endmacro %}


{# Two comma-separated texts as a list of `item chr(3) value`, both JSON. Null unless every item has a usable value. #}
{% macro zip_texts(plan, texts, type) %}
    {% set lists = [] %}
    {% for text in texts %}
        {% do lists.append(braze_currents.derived_column(plan, 'split(' ~ text ~ ", ',')")) %}
    {% endfor %}
    {% set value_type = braze_currents.sql_type(braze_currents.field_types()[type].kind) %}
    {% set value = braze_currents.as_json(braze_currents.parse_text("nullif(trim(other), '')", type), value_type) %}
    {% set pair = braze_currents.json_quote("nullif(trim(item), '')") ~ ' || chr(3) || ' ~ value %}
    {% set pairs = braze_currents.derived_column(plan, braze_currents.list_zip(lists[0], lists[1], pair)) %}
    {{ return('case when ' ~ braze_currents.list_length(braze_currents.list_compact(pairs)) ~ ' = '
        ~ 'nullif(' ~ braze_currents.list_length(pairs) ~ ', 0) then ' ~ pairs ~ ' end') }}
{% endmacro %}
