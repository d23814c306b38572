{% macro spark__list_of(values) -%} array({{ values | join(', ') }}) {%- endmacro %}

{# The separator is read as a pattern, and none of ours means anything else there. #}
{% macro spark__split(value, separator) -%} split({{ value }}, {{ separator }}) {%- endmacro %}

{% macro spark__list_item(list, place) -%} try_element_at({{ list }}, {{ place }}) {%- endmacro %}

{% macro spark__list_length(list) -%} array_size({{ list }}) {%- endmacro %}

{% macro spark__joined_in_order(lists) -%} array_join(sort_array(concat({{ lists | join(', ') }})), ',') {%- endmacro %}

{% macro spark__join_items(list, expression) -%}
    nullif(array_join(zip_with({{ list }}, transform({{ list }}, (item, step) -> step + 1), (item, place) -> {{ expression }}), chr(2)), '')
{%- endmacro %}

{# A lambda over a list of one gives its item a name, so that it is computed once. #}
{% macro spark__keep_entries(entries, keep, limit) -%}
    {%- set ends -%}
        slice(filter(sequence(0, array_size(sorted) - 1), i ->
            split_part(get(sorted, i), chr(3), 1) is distinct from split_part(get(sorted, i + 1), chr(3), 1)), 1, {{ limit }})
    {%- endset -%}
    array_join(
    {%- if not limit -%} array_distinct({{ entries }})
    {%- elif keep == 'distinct' -%} slice(sort_array(array_distinct({{ entries }})), 1, {{ limit }})
    {%- elif keep == 'latest' -%} reverse(slice(sort_array({{ entries }}, false), 1, {{ limit }}))
    {%- elif keep == 'latest_by_key' -%} transform(array(sort_array({{ entries }})), sorted -> transform({{ ends }}, i -> get(sorted, i)))[0]
    {%- else -%}
        transform(array(sort_array({{ entries }})), sorted -> transform(array({{ ends }}), ends -> transform(ends, (i, n) ->
            split_part(get(sorted, i), chr(3), 1) || chr(3) || cast(aggregate(
                sequence(coalesce(get(ends, n - 1), -1) + 1, i), cast(0 as bigint), (total, j) -> total + cast(split_part(get(sorted, j), chr(3), 2) as bigint)
            ) as string)
        ))[0])[0]
    {%- endif -%}
    , chr(2))
{%- endmacro %}
