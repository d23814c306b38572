{% macro postgres__list_of(values) -%} array[{{ values | join(', ') }}] {%- endmacro %}

{% macro postgres__joined_in_order(lists) -%}
    (select string_agg(item, ',' order by item collate "C") from unnest({{ lists | join(' || ') }}) as items (item))
{%- endmacro %}

{% macro postgres__join_items(list, expression) -%}
    (select string_agg({{ expression }}, chr(2) order by place) from unnest({{ list }}) with ordinality as items (item, place))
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
