{#
    An aggregate is kept as parts that can be merged across days and profiles in any order. Sums are decimals, so that
    their order cannot change them. A first or last value is `order chr(1) value`. A collection is entries joined by chr(2),
    each `[key chr(3)] [order chr(1)] value`. Its keys and values are JSON, which holds none of these separators.
    These macros read the declaration alone, which is quick enough to do for every batch.
#}
{% macro parts_of(entry) %}
    {% set map = 'latest_by_key' if ['property', 'attribute', 'column', 'field'] | select('in', entry) | list else 'count_by_key' %}
    {% set keeps = {
        'any': ['count'], 'avg': ['sum', 'count'], 'days_since_last': ['date'],
        'list': ['latest'], 'set': ['distinct'], 'count_distinct': ['distinct'], 'map': [map],
    } %}
    {% set field = braze_currents.declared('braze_fields')[entry.field] if 'field' in entry else entry %}
    {% set type = field.get('type', 'boolean' if 'when' in field else 'string' if 'field' in entry else braze_currents.aggregate_kinds()[entry.aggregate][0]) %}
    {# Aggregates that differ only in their window or span share their parts. #}
    {% set measure = local_md5(dict(entry.items() | selectattr(0, 'in', braze_currents.aggregate_keys()), name=none) | pprint)[:12] %}
    {% set parts = [] %}
    {% for keep in keeps.get(entry.aggregate, [entry.aggregate]) %}
        {% do parts.append({
            'name': keep ~ '_' ~ measure, 'keep': keep, 'kind': braze_currents.field_types()[type].kind,
            'limit': entry.get('limit', 100) if entry.aggregate != 'count_distinct' else none,
        }) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{% macro all_parts(entries) %}
    {% set parts = [] %}
    {% for entry in entries %}
        {% do parts.extend(braze_currents.parts_of(entry)) %}
    {% endfor %}
    {{ return(parts | unique(attribute='name') | list) }}
{% endmacro %}


{# What one event contributes to a part. #}
{% macro contribution(part, value, key, order) -%}
    {%- set list = [value, key] | selectattr('kind', 'in', ['list', 'pairs']) | first | default(none) -%}
    {%- if part.keep == 'count' -%} 1
    {%- elif part.keep == 'date' -%} cast(event_timestamp as date)
    {%- elif part.keep in ('sum', 'min', 'max') -%} {{ value.column }}
    {%- elif part.keep in ('first', 'last') -%} {{ order }} || cast({{ value.column }} as {{ dbt.type_string() }})
    {%- else -%}
        {%- set order = "replace(replace(" ~ order ~ ", chr(2), ''), chr(3), '')" ~ (' || ' ~ braze_currents.as_text('1000000000 + place') ~ ' || chr(1)' if list else '') -%}
        {%- set item = list and braze_currents.item_of(list.column) -%}
        {%- set json = "'[' || replace(" ~ item ~ ", chr(3), ',') || ']'" if value.kind == 'pairs' else value and braze_currents.as_json(item if list else value.column, value.kind) -%}
        {%- set json_key = key and braze_currents.as_json(item if list else key.column, key.kind, true) -%}
        {%- set entry = {
            'distinct': json,
            'latest': order ~ ' || ' ~ json,
            'latest_by_key': json_key ~ ' || chr(3) || ' ~ order ~ ' || ' ~ json if key else 'replace(' ~ item ~ ', chr(3), chr(3) || ' ~ order ~ ')',
            'count_by_key': json_key ~ " || chr(3) || '1'",
        }[part.keep] -%}
        {{ braze_currents.join_items(list.column, entry) if list else entry }}
    {%- endif -%}
{%- endmacro %}


{% macro merge_part(part, column) -%}
    {%- if part.keep == 'count' -%} cast(sum({{ column }}) as bigint)
    {%- elif part.keep == 'sum' -%} cast(sum({{ column }}) as {{ braze_currents.type_decimal(38) }})
    {%- elif part.keep == 'date' -%} max({{ column }})
    {%- elif part.keep in ('min', 'max') and part.kind != 'string' -%} {{ part.keep }}({{ column }})
    {%- elif part.keep in ('min', 'first', 'max', 'last') -%} {{ 'min' if part.keep in ('min', 'first') else 'max' }}({{ braze_currents.bytewise(column) }})
    {%- else -%} {{ braze_currents.merge_entries(column, part.keep, part.limit) }}
    {%- endif -%}
{%- endmacro %}


{#
    An aggregate's value over a group of parts, or null if it has none. For days_since_last it is the last date.
    Only rows that meet `only` count, and a `rank` sorts before a last value's own order.
#}
{% macro aggregated(entry, only=none, rank=none) -%}
    {%- set parts, merged = braze_currents.parts_of(entry), [] -%}
    {%- for part in parts -%}
        {%- set column = 'case when ' ~ only ~ ' then ' ~ part.name ~ ' end' if only else rank ~ ' || ' ~ part.name if rank else part.name -%}
        {%- do merged.append(braze_currents.merge_part(part, column)) -%}
    {%- endfor -%}
    {%- if entry.aggregate == 'any' -%} {{ merged[0] }} > 0
    {%- elif entry.aggregate == 'avg' -%} cast({{ merged[0] }} as {{ braze_currents.type_double() }}) / {{ merged[1] }}
    {%- elif entry.aggregate == 'count_distinct' -%} cast({{ braze_currents.list_length(braze_currents.split(merged[0], 'chr(2)')) }} as bigint)
    {%- elif entry.aggregate in ('first', 'last') -%}
        {%- set text = braze_currents.value_of(merged[0]) -%}
        {{ text if parts[0].kind == 'string' else braze_currents.try_cast(text, braze_currents.sql_type(parts[0].kind)) }}
    {%- elif entry.aggregate in ('list', 'set', 'map') -%}
        {%- set values = braze_currents.replace_matches(merged[0], '[^\x02\x03]*\x01', '') if parts[0].keep.startswith('latest') else merged[0] -%}
        {%- set open, close = '{}' if entry.aggregate == 'map' else '[]' -%}
        '{{ open }}' || replace(replace({{ values }}, chr(2), ','), chr(3), ':') || '{{ close }}'
    {%- else -%} {{ merged[0] }}
    {%- endif -%}
{%- endmacro %}


{% macro or_empty(entry, value) %}
    {% set empty = {'count': '0', 'count_distinct': '0', 'sum': '0', 'any': 'false', 'list': "'[]'", 'set': "'[]'", 'map': "'{}'"}.get(entry.aggregate) %}
    {% set filled = 'coalesce(' ~ value ~ ', ' ~ empty ~ ')' if empty else value %}
    {{ return('cast(' ~ filled ~ ' as ' ~ braze_currents.type_decimal(38) ~ ')' if entry.aggregate == 'sum' else filled) }}
{% endmacro %}
