{% macro is_json(value) %}{{ return(adapter.dispatch('is_json', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__is_json(value) -%} json_valid({{ value }}) {%- endmacro %}
{% macro postgres__is_json(value) -%} {{ braze_currents.postgres_is_json() }}({{ value }}) {%- endmacro %}

{# The text at a key, or at a path of keys and list positions, in valid JSON. #}
{% macro json_text(value, path) %}{{ return(adapter.dispatch('json_text', 'braze_currents')(value, [path] if path is string else path)) }}{% endmacro %}
{% macro default__json_text(value, path) -%}
    json_extract_string({{ value }}, {{ braze_currents.text('/' ~ path | map('replace', '~', '~0') | map('replace', '/', '~1') | join('/')) }})
{%- endmacro %}
{% macro postgres__json_text(value, path) -%}
    json_extract_path_text(cast({{ value }} as json){% for step in path %}, {{ braze_currents.text(step) }}{% endfor %})
{%- endmacro %}

{# JSON text from {key: SQL expression}. Nulls are left out, since carrying them to json_pick would be most of its cost. #}
{% macro json_object(values) %}{{ return(adapter.dispatch('json_object', 'braze_currents')(values)) }}{% endmacro %}
{% macro default__json_object(values) -%}
    '{' || array_to_string(array[cast(null as text)
        {%- for key, value in values.items() %}, {{ braze_currents.text(tojson(key) ~ ':') }} || cast(to_json({{ value }}) as text){% endfor -%}
    ], ',') || '}'
{%- endmacro %}
{% macro duckdb__json_object(values) -%}
    cast('{' || concat_ws(',', null
        {%- for key, value in values.items() %}, {{ braze_currents.text(tojson(key) ~ ':') }} || to_json({{ value }}){% endfor -%}
    ) || '}' as text)
{%- endmacro %}

{# One JSON object, sorted by key, of the objects' entries: less nulls, '' and '[REDACTED]', and only `keys` if given. #}
{% macro json_pick(objects, keys) %}
    {% set pattern = keys and '^(' ~ modules.re.escape(keys | join(',')).replace(',', '|') ~ ')$' %}
    {% set is_kept = "cast(entry.value as text) not in ('null', '\"\"', '\"[REDACTED]\"')" ~ (' and ' ~ braze_currents.matches('entry.key', pattern) if keys else '') %}
    {{ return(adapter.dispatch('json_pick', 'braze_currents')(objects, is_kept)) }}
{% endmacro %}
{% macro default__json_pick(objects, is_kept) -%}
    '{' || coalesce(array_to_string(list_sort(list_transform(list_filter(
        list_concat(
            {%- for object in objects %}map_entries(cast(cast({{ object }} as json) as map(text, json))){{ ', ' if not loop.last }}{% endfor -%}
        ),
        lambda entry: {{ is_kept }}
    ), lambda entry: to_json(entry.key) || ':' || entry.value)), ','), '') || '}'
{%- endmacro %}
{% macro postgres__json_pick(objects, is_kept) -%}
    (
        select '{' || coalesce(string_agg(cast(to_json(entry.key) as text) || ':' || cast(entry.value as text), ',' order by entry.key collate "C"), '') || '}'
        from ({% for object in objects %}select * from json_each(cast({{ object }} as json)){{ ' union all ' if not loop.last }}{% endfor %}) as entry
        where {{ is_kept }}
    )
{%- endmacro %}
