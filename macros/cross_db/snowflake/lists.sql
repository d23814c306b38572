{% macro snowflake__list_of(values) -%} array_construct({{ values | join(', ') }}) {%- endmacro %}

{% macro snowflake__split(value, separator) -%} split({{ value }}, {{ separator }}) {%- endmacro %}

{% macro snowflake__list_item(list, place) -%} cast(get({{ list }}, {{ place }} - 1) as text) {%- endmacro %}

{% macro snowflake__list_length(list) -%} array_size({{ list }}) {%- endmacro %}

{% macro snowflake__joined_in_order(lists) -%}
    array_to_string(array_sort(array_compact({{ 'array_cat(' ~ lists | join(', ') ~ ')' if lists[1:] else lists[0] }})), ',')
{%- endmacro %}

{# Its lambdas are not told an item's place, so they go over the places. #}
{% macro snowflake__item_of(list) %}{{ return(braze_currents.list_item(list, 'place')) }}{% endmacro %}
{% macro snowflake__join_items(list, expression) -%}
    nullif(array_to_string(array_compact(transform(array_generate_range(1, array_size({{ list }}) + 1), place integer -> {{ expression }})), chr(2)), '')
{%- endmacro %}

{# By key, each sorted entry follows the last one kept, or takes its place if they share a key. #}
{% macro snowflake__keep_entries(entries, keep, limit) -%}
    {%- set last = 'cast(get(kept, greatest(array_size(kept) - 1, 0)) as text)' -%}
    {%- set sum = 'cast(split_part(' ~ last ~ ', chr(3), 2) as bigint) + cast(split_part(entry, chr(3), 2) as bigint)' -%}
    array_to_string(
    {%- if not limit -%} array_distinct({{ entries }})
    {%- elif keep == 'distinct' -%} array_slice(array_sort(array_distinct({{ entries }})), 0, {{ limit }})
    {%- elif keep == 'latest' -%} array_sort(array_slice(array_sort({{ entries }}, false), 0, {{ limit }}))
    {%- else -%}
        array_slice(reduce(array_sort({{ entries }}), array_construct(), (kept array, entry text) -> iff(
            split_part({{ last }}, chr(3), 1) = split_part(entry, chr(3), 1),
            array_append(array_slice(kept, 0, -1), {{ 'entry' if keep == 'latest_by_key' else 'split_part(entry, chr(3), 1) || chr(3) || ' ~ braze_currents.as_text(sum) }}),
            array_append(kept, entry)
        )), 0, {{ limit }})
    {%- endif -%}
    , chr(2))
{%- endmacro %}
