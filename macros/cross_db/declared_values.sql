{# What declared fields and collections need of an engine. #}

{# A user's expression, null where it fails if the engine can do that. #}
{% macro attempt(expression) %}{{ return(adapter.dispatch('attempt', 'braze_currents')(expression)) }}{% endmacro %}
{% macro postgres__attempt(expression) -%} {{ expression }} {%- endmacro %}
{% macro default__attempt(expression) -%} try({{ expression }}) {%- endmacro %}


{# Put after `as`. Postgres would otherwise copy each step's expressions into every use of them. #}
{% macro stepwise() %}{{ return(adapter.dispatch('stepwise', 'braze_currents')()) }}{% endmacro %}
{% macro default__stepwise() %}{% endmacro %}
{% macro postgres__stepwise() %}materialized{% endmacro %}


{# A list of the texts at several paths in valid JSON. #}
{% macro json_texts(value, paths) %}{{ return(adapter.dispatch('json_texts', 'braze_currents')(value, paths)) }}{% endmacro %}
{% macro postgres__json_texts(value, paths) -%}
    array[{% for path in paths %}{{ braze_currents.json_text(value, path) }}{{ ', ' if not loop.last }}{% endfor %}]
{%- endmacro %}
{% macro default__json_texts(value, paths) -%}
    json_extract_string({{ value }}, [
        {%- for path in paths -%}
            {{ braze_currents.text('/' ~ path | map('replace', '~', '~0') | map('replace', '/', '~1') | join('/')) }}{{ ', ' if not loop.last }}
        {%- endfor -%}
    ])
{%- endmacro %}


{# The texts in a JSON list and in the lists directly inside it, less nulls. Null for any other text. #}
{% macro json_items(value) %}{{ return(adapter.dispatch('json_items', 'braze_currents')(value)) }}{% endmacro %}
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
{% macro default__json_items(value) -%}
    list_filter(flatten(list_transform(
        case when json_valid({{ value }}) then from_json({{ value }}, '["VARCHAR"]') end,
        lambda part: coalesce(case when json_valid(part) then from_json(part, '["VARCHAR"]') end, [part])
    )), lambda item: item is not null)
{%- endmacro %}


{# An expression of each `item` of a list and its `place`, from 1, joined by chr(2). Null for an empty list. #}
{% macro join_items(list, expression) %}{{ return(adapter.dispatch('join_items', 'braze_currents')(list, expression)) }}{% endmacro %}
{% macro postgres__join_items(list, expression) -%}
    (select string_agg({{ expression }}, chr(2) order by place) from unnest({{ list }}) with ordinality as items (item, place))
{%- endmacro %}
{% macro default__join_items(list, expression) -%}
    list_aggregate(list_transform({{ list }}, lambda item, place: {{ expression }}), 'string_agg', chr(2))
{%- endmacro %}


{#
    An aggregate that merges a column of entries (see macros/declarations/parts.sql), sorts them and keeps:
    - distinct: the first `limit` different ones, or with no limit all of them, in any order;
    - latest: the last `limit`;
    - latest_by_key: the last of each of the first `limit` keys;
    - count_by_key: the sum of each of the first `limit` keys.
#}
{% macro merge_entries(column, keep, limit) %}
    {#- Most groups have one entry or none, and need no list. -#}
    {%- set joined = 'string_agg(' ~ column ~ ', chr(2))' -%}
    case when strpos({{ joined }}, chr(2)) > 0
        then {{ adapter.dispatch('keep_entries', 'braze_currents')('string_to_array(' ~ joined ~ ', chr(2))', keep, limit) }}
        else {{ joined }} end
{%- endmacro %}
{% macro postgres__keep_entries(entries, keep, limit) -%}
    {%- set key = 'split_part(entry, chr(3), 1)' -%}
    {%- set kept = {'latest': 'entry', 'count_by_key': key ~ ' || chr(3) || sum(cast(split_part(entry, chr(3), 2) as bigint))'} -%}
    (select string_agg(entry, chr(2) order by entry) from (
        select {{ kept.get(keep, 'max(entry)') }} as entry
        from unnest({{ braze_currents.bytewise(entries) }}) as entries (entry)
        {% if keep != 'latest' %}group by {{ key }} order by 1{% else %}order by 1 desc{% endif %} limit {{ limit or 'all' }}
    ) as kept)
{%- endmacro %}

{# A lambda over a list of one gives its item a name, so that it is computed once. #}
{% macro default__keep_entries(entries, keep, limit) -%}
    {%- set ends -%}
        list_filter(range(1, len(sorted) + 1), lambda i: split_part(sorted[i], chr(3), 1) is distinct from split_part(sorted[i + 1], chr(3), 1))[:{{ limit }}]
    {%- endset -%}
    list_aggregate(
    {%- if not limit -%} list_distinct({{ entries }})
    {%- elif keep == 'distinct' -%} list_sort(list_distinct({{ entries }}))[:{{ limit }}]
    {%- elif keep == 'latest' -%} list_reverse(list_reverse_sort({{ entries }})[:{{ limit }}])
    {%- elif keep == 'latest_by_key' -%} list_transform([list_sort({{ entries }})], lambda sorted: list_select(sorted, {{ ends }}))[1]
    {%- else -%}
        list_transform([list_sort({{ entries }})], lambda sorted: list_transform([{{ ends }}], lambda ends: list_transform(ends, lambda i, n:
            split_part(sorted[i], chr(3), 1) || chr(3)
            || list_sum(list_transform(range(coalesce(ends[n - 1], 0) + 1, i + 1), lambda j: cast(split_part(sorted[j], chr(3), 2) as bigint)))
        ))[1])[1]
    {%- endif -%}
    , 'string_agg', chr(2))
{%- endmacro %}
