{% macro bigquery__split(value, separator) -%} split({{ value }}, {{ separator }}) {%- endmacro %}

{% macro bigquery__list_item(list, place) -%} ({{ list }})[safe_ordinal({{ place }})] {%- endmacro %}

{% macro bigquery__list_length(list) -%} array_length({{ list }}) {%- endmacro %}

{% macro bigquery__joined_in_order(lists) -%}
    (select string_agg(item, ',' order by item) from unnest(array_concat({{ lists | join(', ') }})) as item)
{%- endmacro %}

{% macro bigquery__item_of(list) %}{{ return(braze_currents.list_item(list, 'place')) }}{% endmacro %}
{% macro bigquery__join_items(list, expression) -%}
    (select {{ braze_currents.text_agg(expression, 'chr(2)', 'place') }} from unnest(generate_array(1, array_length({{ list }}))) as place)
{%- endmacro %}

{# unnest takes no aggregate, so `with` gives it a name first. #}
{% macro bigquery__keep_entries(entries, keep, limit) -%}
    {%- set kept = {'latest': 'entry', 'count_by_key': "max(entry_key) || chr(3) || cast(sum(cast(split(entry, chr(3))[offset(1)] as int64)) as string)"} -%}
    with(entries as {{ entries }}, (
        select {{ braze_currents.text_agg('kept', 'chr(2)', 'kept') }} from (
            select {{ kept.get(keep, 'max(entry)') }} as kept
            from (select entry, split(entry, chr(3))[offset(0)] as entry_key from unnest(entries) as entry)
            {% if keep != 'latest' %}group by entry_key order by 1{% else %}order by 1 desc{% endif %}{{ ' limit ' ~ limit if limit }}
        )
    ))
{%- endmacro %}
