{# Spark cannot catch an expression's error. Users write try_cast and try_divide. #}
{% macro spark__attempt(expression) -%} ({{ expression }}) {%- endmacro %}

{% macro spark__json_texts(value, paths) -%}
    array({% for path in paths %}{{ braze_currents.json_text(value, path) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro spark__json_quote(value) -%}
    case when {{ value }} is not null then substr(to_json(array({{ value }})), 2, length(to_json(array({{ value }}))) - 2) end
{%- endmacro %}

{% macro spark__json_items(value) -%}
    array_compact(flatten(transform(from_json({{ value }}, 'array<string>'), part -> coalesce(from_json(part, 'array<string>'), array(part)))))
{%- endmacro %}

{% macro spark__list_item(list, place) -%} try_element_at({{ list }}, {{ place }}) {%- endmacro %}

{% macro spark__list_length(list) -%} array_size({{ list }}) {%- endmacro %}

{% macro spark__list_each(list, expression) -%} transform({{ list }}, (item, place) -> {{ expression }}) {%- endmacro %}

{% macro spark__list_zip(list, others, expression) -%} zip_with({{ list }}, {{ others }}, (item, other) -> {{ expression }}) {%- endmacro %}

{% macro spark__list_compact(list) -%} array_compact({{ list }}) {%- endmacro %}

{% macro spark__as_entries(list) -%} nullif(array_join({{ list }}, chr(2)), '') {%- endmacro %}

{# A lambda over a list of one gives its item a name, so that it is computed once. #}
{% macro spark__merge_entries(keep, limit) %}
    {% set entries = "split(nullif(array_join(collect_list({0}), chr(2)), ''), chr(2))" %}
    {% if keep == 'distinct' %}
        {% set sorted = 'sort_array(array_distinct(' ~ entries ~ '))' %}
        {% set kept = 'slice(' ~ sorted ~ ', 1, ' ~ limit ~ ')' if limit else sorted %}
    {% elif keep == 'latest' %}
        {% set kept = 'reverse(slice(sort_array(' ~ entries ~ ', false), 1, ' ~ limit ~ '))' %}
    {% else %}
        {% set ends -%}
            slice(filter(sequence(0, array_size(sorted) - 1), i ->
                split_part(get(sorted, i), chr(3), 1) is distinct from split_part(get(sorted, i + 1), chr(3), 1)), 1, {{ limit }})
        {%- endset %}
        {% set counts -%}
            transform(array({{ ends }}), ends -> transform(ends, (i, n) -> split_part(get(sorted, i), chr(3), 1) || chr(3) || cast(aggregate(
                sequence(coalesce(get(ends, n - 1), -1) + 1, i), cast(0 as bigint),
                (total, j) -> total + cast(split_part(get(sorted, j), chr(3), 2) as bigint)
            ) as string)))[0]
        {%- endset %}
        {% set by_key = counts if keep == 'count_by_key' else 'transform(' ~ ends ~ ', i -> get(sorted, i))' %}
        {% set kept = 'transform(array(sort_array(' ~ entries ~ ')), sorted -> ' ~ by_key ~ ')[0]' %}
    {% endif %}
    {{ return('array_join(' ~ kept ~ ', chr(2))') }}
{% endmacro %}

{% macro spark__replace_matches(value, pattern, replacement) -%} regexp_replace({{ value }}, {{ pattern }}, {{ replacement }}) {%- endmacro %}
