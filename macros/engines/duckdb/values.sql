{% macro duckdb__attempt(expression) -%} try({{ expression }}) {%- endmacro %}

{# One call parses the document once. #}
{% macro duckdb__json_texts(value, paths) -%}
    json_extract_string({{ value }}, [
        {%- for path in paths -%}
            {{ braze_currents.text('/' ~ path | map('replace', '~', '~0') | map('replace', '/', '~1') | join('/')) }}{{ ', ' if not loop.last }}
        {%- endfor -%}
    ])
{%- endmacro %}

{% macro duckdb__json_quote(value) -%} cast(to_json({{ value }}) as string) {%- endmacro %}

{% macro duckdb__json_items(value) -%}
    {%- set items = "case when json_valid({0}) then from_json({0}, '[\"VARCHAR\"]') end" -%}
    {{ braze_currents.list_compact('flatten(list_transform(' ~ items.format(value) ~ ', lambda part: coalesce(' ~ items.format('part') ~ ', [part])))') }}
{%- endmacro %}

{% macro duckdb__list_item(list, place) -%} {{ list }}[{{ place }}] {%- endmacro %}

{% macro duckdb__list_length(list) -%} len({{ list }}) {%- endmacro %}

{% macro duckdb__list_each(list, expression) -%} list_transform({{ list }}, lambda item, place: {{ expression }}) {%- endmacro %}

{% macro duckdb__list_zip(list, others, expression) -%}
    list_transform(list_zip({{ list }}, {{ others }}), lambda pair: {{ modules.re.sub('\\bother\\b', 'pair[2]', modules.re.sub('\\bitem\\b', 'pair[1]', expression)) }})
{%- endmacro %}

{% macro duckdb__list_compact(list) -%} list_filter({{ list }}, lambda kept: kept is not null) {%- endmacro %}

{% macro duckdb__as_entries(list) -%} list_aggregate({{ list }}, 'string_agg', chr(2)) {%- endmacro %}

{# A lambda over a list of one gives its item a name, so that it is computed once. #}
{% macro duckdb__merge_entries(keep, limit) %}
    {% set entries = 'string_split(string_agg({0}, chr(2)), chr(2))' %}
    {% if keep == 'distinct' %}
        {% set kept = 'list_sort(list_distinct(' ~ entries ~ '))[:' ~ limit ~ ']' if limit else 'list_distinct(' ~ entries ~ ')' %}
    {% elif keep == 'latest' %}
        {% set kept = 'list_reverse(list_reverse_sort(' ~ entries ~ ')[:' ~ limit ~ '])' %}
    {% else %}
        {% set ends -%}
            list_filter(range(1, len(sorted) + 1), lambda i: split_part(sorted[i], chr(3), 1) is distinct from split_part(sorted[i + 1], chr(3), 1))[:{{ limit }}]
        {%- endset %}
        {% set counts -%}
            list_transform([{{ ends }}], lambda ends: list_transform(ends, lambda i, n: split_part(sorted[i], chr(3), 1) || chr(3) || list_sum(
                list_transform(range(coalesce(ends[n - 1], 0) + 1, i + 1), lambda j: cast(split_part(sorted[j], chr(3), 2) as bigint))
            )))[1]
        {%- endset %}
        {% set by_key = counts if keep == 'count_by_key' else 'list_transform(' ~ ends ~ ', lambda i: sorted[i])' %}
        {% set kept = 'list_transform([list_sort(' ~ entries ~ ')], lambda sorted: ' ~ by_key ~ ')[1]' %}
    {% endif %}
    {# Most groups have one entry or none, and need no list. #}
    {{ return('case when contains(string_agg({0}, chr(2)), chr(2)) then ' ~ braze_currents.as_entries(kept) ~ ' else string_agg({0}, chr(2)) end') }}
{% endmacro %}

{% macro duckdb__replace_matches(value, pattern, replacement) -%} regexp_replace({{ value }}, {{ pattern }}, {{ replacement }}, 'g') {%- endmacro %}
