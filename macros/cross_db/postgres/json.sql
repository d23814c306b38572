{% macro postgres__is_json(value) -%} {{ braze_currents.postgres_is_json() }}({{ value }}) {%- endmacro %}

{% macro postgres__json_text(value, path) -%}
    json_extract_path_text(cast({{ value }} as json){% for step in path %}, {{ braze_currents.text(step) }}{% endfor %})
{%- endmacro %}

{% macro postgres__json_entries(object, is_kept, blanks) -%}
    array(
        select cast(to_json(entry.key) as text) || ':' || cast(entry.value as text)
        from json_each(cast({{ object }} as json)) as entry
        where cast(entry.value as text) not in {{ braze_currents.text_list(blanks) }} and {{ is_kept }}
    )
{%- endmacro %}

{% macro postgres__json_items(value) -%}
    case when ltrim({{ value }}) like '[%' and {{ braze_currents.is_json(value) }} then array(
        select items.item
        from json_array_elements(cast({{ value }} as json)) with ordinality as parts (part, part_place)
        cross join json_array_elements_text(case when json_typeof(parts.part) = 'array' then parts.part else json_build_array(parts.part) end)
            with ordinality as items (item, place)
        where items.item is not null
        order by parts.part_place, items.place
    ) end
{%- endmacro %}

{% macro postgres__join_json_elements(value, key, alias) -%}
    {%- set list = 'cast(' ~ value ~ ' as json) -> ' ~ braze_currents.text(key) -%}
    cross join lateral json_array_elements(case when json_typeof({{ list }}) = 'array' then {{ list }} end) with ordinality as {{ alias }} (item, place)
{%- endmacro %}

{% macro postgres__nested_text(column, type) -%} (to_json({{ column }}) #>> '{}') {%- endmacro %}

{# Postgres stores, but cannot read, an escaped NUL or half an emoji. #}
{% macro postgres__readable_json(column) -%}
    cast(regexp_replace(cast({{ column }} as text), '(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\u0000|\\ud[89a-f]..', '\1', 'gi') as json)
{%- endmacro %}
