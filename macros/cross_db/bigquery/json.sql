{% macro bigquery__is_json(value) -%} (safe.parse_json({{ value }}, wide_number_mode => 'round') is not null) {%- endmacro %}

{# json_value gives no list or object, and json_query keeps a text's quotes. #}
{% macro bigquery__json_text(value, path) -%}
    {%- set steps = [] -%}
    {%- for step in path -%}
        {%- do steps.append('[' ~ step ~ ']' if step is number else '."' ~ step.replace('"', '\\"') ~ '"') -%}
    {%- endfor -%}
    {%- set at = value ~ ', ' ~ braze_currents.text('$' ~ steps | join) -%}
    coalesce(json_value({{ at }}), nullif(json_query({{ at }}), 'null'))
{%- endmacro %}

{% macro bigquery__json_of(value) -%} nullif(to_json_string({{ value }}), 'null') {%- endmacro %}

{# json_keys puts a key that holds punctuation in quotes. #}
{% macro bigquery__json_entry_key() %}{{ return('entry_key') }}{% endmacro %}
{% macro bigquery__json_entries(object, is_kept, blanks) -%}
    {%- set parsed = 'parse_json(' ~ object ~ ", wide_number_mode => 'round')" -%}
    {%- set value = 'to_json_string(' ~ parsed ~ "[trim(entry_key, '\"')])" -%}
    array(
        select to_json_string(trim(entry_key, '"')) || ':' || {{ value }}
        from unnest(json_keys({{ parsed }}, 1)) as entry_key
        where {{ is_kept }} and {{ value }} not in {{ braze_currents.text_list(blanks) }}
    )
{%- endmacro %}

{% macro bigquery__json_items(value) -%}
    case when json_query_array({{ value }}) is not null then array(
        select coalesce(json_value(item), item)
        from unnest(json_query_array({{ value }})) as part with offset as part_place
        cross join unnest(coalesce(json_query_array(part), [part])) as item with offset as place
        where item <> 'null'
        order by part_place, place
    ) end
{%- endmacro %}

{% macro bigquery__join_json_elements(value, key, alias) -%}
    cross join unnest(json_query_array({{ value }}, {{ braze_currents.text('$.' ~ key) }})) as {{ alias }} with offset as {{ alias }}_offset
{%- endmacro %}
{% macro bigquery__json_element(alias) %}{{ return({'item': alias, 'place': alias ~ '_offset + 1'}) }}{% endmacro %}

{% macro bigquery__nested_text(column, type) -%}
    {{ 'coalesce(json_value(' ~ column ~ '), ' ~ braze_currents.json_of(column) ~ ')' if type == 'json' else braze_currents.json_of(column) }}
{%- endmacro %}
