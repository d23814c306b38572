{% macro is_json(value) %}{{ return(adapter.dispatch('is_json', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__is_json(value) -%} json_valid({{ value }}) {%- endmacro %}

{# The text at a key, or at a path of keys and list positions, in valid JSON. #}
{% macro json_text(value, path) %}{{ return(adapter.dispatch('json_text', 'braze_currents')(value, [path] if path is string else path)) }}{% endmacro %}
{% macro default__json_text(value, path) -%} json_extract_string({{ value }}, {{ braze_currents.json_pointer(path) }}) {%- endmacro %}

{% macro json_pointer(path) %}{{ return(braze_currents.text('/' ~ path | map('replace', '~', '~0') | map('replace', '/', '~1') | join('/'))) }}{% endmacro %}

{# A list of the texts at several paths. DuckDB then parses the JSON once. #}
{% macro json_texts(value, paths) %}
    {% set items = [] %}
    {% for path in paths %}
        {% do items.append(braze_currents.json_pointer(path) if target.type == 'duckdb' else braze_currents.json_text(value, path)) %}
    {% endfor %}
    {{ return('json_extract_string(' ~ value ~ ', ' ~ braze_currents.list_of(items) ~ ')' if target.type == 'duckdb' else braze_currents.list_of(items)) }}
{% endmacro %}

{# Any value as JSON text. Null stays null. #}
{% macro json_of(value) %}{{ return(adapter.dispatch('json_of', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__json_of(value) -%} cast(to_json({{ value }}) as text) {%- endmacro %}

{# A list of `"key":value` texts from {key: SQL expression}, each null where its value is. #}
{% macro json_entries_of(values) %}
    {% set entries = [] %}
    {% for key, value in values.items() %}
        {% do entries.append(braze_currents.text(tojson(key) ~ ':') ~ ' || ' ~ braze_currents.json_of(value)) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}

{# JSON text from {key: SQL expression}. Nulls are left out, since carrying them to json_pick would be most of its cost. #}
{% macro json_object(values) %}{{ return(adapter.dispatch('json_object', 'braze_currents')(values)) }}{% endmacro %}
{% macro default__json_object(values) -%} '{' || {{ braze_currents.joined(braze_currents.list_of(braze_currents.json_entries_of(values)), "','") }} || '}' {%- endmacro %}
{% macro duckdb__json_object(values) -%} '{' || concat_ws(',', {{ braze_currents.json_entries_of(values) | join(', ') }}) || '}' {%- endmacro %}

{#
    A JSON object's entries, less nulls, '' and '[REDACTED]', as an object that is sorted by key. Only `keys` are kept if given,
    and none of `without`. `texts` adds {key: SQL text}.
#}
{% macro json_pick(object, keys=none, texts={}, without=none) %}
    {% set named = keys or without %}
    {% set key = adapter.dispatch('json_entry_key', 'braze_currents')() %}
    {% set is_kept = ('' if keys else 'not ') ~ braze_currents.matches(key, '^(' ~ modules.re.escape(named | join(',')).replace(',', '|') ~ ')$') if named else 'true' %}
    {% set entries = adapter.dispatch('json_entries', 'braze_currents')(object, is_kept, ['null', '""', '"[REDACTED]"']) %}
    {{ return("'{' || coalesce(" ~ braze_currents.joined_in_order(entries, braze_currents.json_entries_of(texts)) ~ ", '') || '}'") }}
{% endmacro %}

{# A list of `"key":value` texts: those whose key meets `is_kept`, and whose value's JSON is none of `blanks`. #}
{% macro default__json_entry_key() %}{{ return('entry.key') }}{% endmacro %}
{% macro default__json_entries(object, is_kept, blanks) -%}
    list_transform(
        list_filter(
            map_entries(cast(cast({{ object }} as json) as map(text, json))),
            lambda entry: cast(entry.value as text) not in {{ braze_currents.text_list(blanks) }} and {{ is_kept }}
        ),
        lambda entry: to_json(entry.key) || ':' || entry.value
    )
{%- endmacro %}

{# The texts in a JSON list and in the lists directly inside it, less nulls. Null for any other text. #}
{% macro json_items(value) %}{{ return(adapter.dispatch('json_items', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__json_items(value) -%}
    list_filter(flatten(list_transform(
        case when json_valid({{ value }}) then from_json({{ value }}, '["VARCHAR"]') end,
        lambda part: coalesce(case when json_valid(part) then from_json(part, '["VARCHAR"]') end, [part])
    )), lambda item: item is not null)
{%- endmacro %}

{# A join that gives `alias` a row for each item of the list under `key` in valid JSON. #}
{% macro join_json_elements(value, key, alias) %}{{ return(adapter.dispatch('join_json_elements', 'braze_currents')(value, key, alias)) }}{% endmacro %}
{% macro default__join_json_elements(value, key, alias) -%}
    cross join unnest(json_extract({{ value }}, {{ braze_currents.text('$.' ~ key ~ '[*]') }})) with ordinality as {{ alias }} (item, place)
{%- endmacro %}

{# That row's `item` as JSON text, and its `place` from 1. #}
{% macro json_element(alias) %}{{ return(adapter.dispatch('json_element', 'braze_currents')(alias)) }}{% endmacro %}
{% macro default__json_element(alias) %}{{ return({'item': alias ~ '.item', 'place': alias ~ '.place'}) }}{% endmacro %}
