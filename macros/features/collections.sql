{#
    A collection is kept as text: entries joined by chr(2), which costs almost nothing where it is null. An entry is
    [key chr(3)] [order chr(1)] value. Keys and values are JSON, so they hold none of these separators.
    Each limit keeps what sorts first or last, so the order of merging cannot change the result.
#}
{% macro collection_plan(feature) %}
    {% set kind, shape = feature.aggregate, feature.shape %}
    {% set order = feature.order or 'time_order' %}
    {% set order = 'replace(replace(' ~ order ~ ", chr(2), ''), chr(3), '')" %}
    {% if shape %}
        {% set order = order ~ ' || cast(1000000000 + place as string) || chr(1)' %}
    {% endif %}
    {% set value = 'item' if shape else feature.value %}
    {% set json = braze_currents.as_json(value, feature.type) if value and shape != 'pairs' %}
    {% set key = feature.key and braze_currents.as_json('item' if shape else feature.key, feature.key_type, true) %}

    {% if kind != 'map' %}
        {% set json = "'[' || replace(item, chr(3), ',') || ']'" if shape == 'pairs' else json %}
        {% set keep, entry = ('latest', order ~ ' || ' ~ json) if kind == 'list' else ('distinct', json) %}
    {% elif shape == 'pairs' %}
        {% set keep, entry = 'latest_by_key', 'replace(item, chr(3), chr(3) || ' ~ order ~ ')' %}
    {% elif feature.value %}
        {% set keep, entry = 'latest_by_key', key ~ ' || chr(3) || ' ~ order ~ ' || ' ~ json %}
    {% else %}
        {% set keep, entry = 'count_by_key', key ~ " || chr(3) || '1'" %}
    {% endif %}
    {% set row = braze_currents.as_entries(braze_currents.list_each(feature.value or feature.key, entry)) if shape else entry %}
    {% set part = {'name': keep ~ (feature.limit or ''), 'row': row, 'type': 'string', 'merge': braze_currents.merge_entries(keep, feature.limit)} %}

    {% set values = braze_currents.replace_matches('{0}', '[^\\x02\\x03]*\\x01', '') if keep.startswith('latest') else '{0}' %}
    {% set items = "coalesce(replace(replace(" ~ values ~ ", chr(2), ','), chr(3), ':'), '')" %}
    {{ return({'parts': [part], 'finish': {
        'count_distinct': "cast(coalesce(length({0}) - length(replace({0}, chr(2), '')) + 1, 0) as bigint)",
        'map': 'chr(123) || ' ~ items ~ ' || chr(125)',
    }.get(kind, "'[' || " ~ items ~ " || ']'")}) }}
{% endmacro %}


{# A value of the given SQL type as JSON text. #}
{% macro as_json(value, type, is_key=false) %}
    {% set text = 'cast(' ~ value ~ ' as string)' %}
    {% if type.startswith('decimal') %}
        {% set text = braze_currents.replace_matches(text, '[.]?0+$', '') %}
    {% endif %}
    {{ return(braze_currents.json_quote(text) if is_key or type in ('string', 'timestamp') else text) }}
{% endmacro %}
