{# Lists of texts. Places count from 1. #}

{% macro list_of(values) %}{{ return(adapter.dispatch('list_of', 'braze_currents')(values)) }}{% endmacro %}
{% macro default__list_of(values) -%} [{{ values | join(', ') }}] {%- endmacro %}

{% macro split(value, separator) %}{{ return(adapter.dispatch('split', 'braze_currents')(value, separator)) }}{% endmacro %}
{% macro default__split(value, separator) -%} string_to_array({{ value }}, {{ separator }}) {%- endmacro %}

{# Null past the end. #}
{% macro list_item(list, place) %}{{ return(adapter.dispatch('list_item', 'braze_currents')(list, place)) }}{% endmacro %}
{% macro default__list_item(list, place) -%} ({{ list }})[{{ place }}] {%- endmacro %}

{% macro list_length(list) %}{{ return(adapter.dispatch('list_length', 'braze_currents')(list)) }}{% endmacro %}
{% macro default__list_length(list) -%} array_length({{ list }}, 1) {%- endmacro %}

{# The items that are not null, as one text. #}
{% macro joined(list, separator) %}{{ return(adapter.dispatch('joined', 'braze_currents')(list, separator)) }}{% endmacro %}
{% macro default__joined(list, separator) -%} array_to_string({{ list }}, {{ separator }}) {%- endmacro %}

{# The same for a list of JSON texts and some `others`, sorted and joined by commas. #}
{% macro joined_in_order(list, others) %}
    {#- DuckDB is slow to sort a list that is mostly nulls. JSON text holds no raw chr(1). #}
    {% if target.type == 'duckdb' %}
        {{ return("concat_ws(',', list_sort(string_split(concat_ws(chr(1), " ~ ([list] + others) | join(', ') ~ '), chr(1))))') }}
    {% endif %}
    {{ return(adapter.dispatch('joined_in_order', 'braze_currents')([list] + ([braze_currents.list_of(others)] if others else []))) }}
{% endmacro %}
{% macro default__joined_in_order(lists) -%} array_to_string(list_sort(list_concat({{ lists | join(', ') }})), ',') {%- endmacro %}

{# An expression of each item_of(list) and its `place`, joined by chr(2). Null for an empty list. #}
{% macro join_items(list, expression) %}{{ return(adapter.dispatch('join_items', 'braze_currents')(list, expression)) }}{% endmacro %}
{% macro default__join_items(list, expression) -%}
    list_aggregate(list_transform({{ list }}, lambda item, place: {{ expression }}), 'string_agg', chr(2))
{%- endmacro %}

{% macro item_of(list) %}{{ return(adapter.dispatch('item_of', 'braze_currents')(list)) }}{% endmacro %}
{% macro default__item_of(list) %}{{ return('item') }}{% endmacro %}


{#
    An aggregate that merges a column of entries (see macros/declarations/parts.sql), sorts them and keeps:
    - distinct: the first `limit` different ones, or with no limit all of them, in any order;
    - latest: the last `limit`;
    - latest_by_key: the last of each of the first `limit` keys;
    - count_by_key: the sum of each of the first `limit` keys.
#}
{% macro merge_entries(column, keep, limit) %}
    {#- Most groups have one entry or none, and need no list. -#}
    {%- set joined = braze_currents.text_agg(column, 'chr(2)') -%}
    case when {{ dbt.position('chr(2)', joined) | trim }} > 0
        then {{ adapter.dispatch('keep_entries', 'braze_currents')(braze_currents.split(joined, 'chr(2)'), keep, limit) }}
        else {{ joined }} end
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
