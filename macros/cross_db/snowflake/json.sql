{% macro snowflake__is_json(value) -%} (try_parse_json({{ value }}) is not null) {%- endmacro %}

{% macro snowflake__json_text(value, path) -%}
    cast({% for step in path %}get({% endfor %}try_parse_json({{ value }}){% for step in path %}, {{ braze_currents.literal(step) }}){% endfor %} as text)
{%- endmacro %}

{% macro snowflake__json_of(value) -%} to_json(to_variant({{ value }})) {%- endmacro %}

{% macro snowflake__json_object(values) -%} '{' || array_to_string(array_construct_compact({{ braze_currents.json_entries_of(values) | join(', ') }}), ',') || '}' {%- endmacro %}

{% macro snowflake__json_entry_key() %}{{ return('entry_key') }}{% endmacro %}
{% macro snowflake__json_entries(object, is_kept, blanks) -%}
    {%- set value = 'to_json(get(parse_json(' ~ object ~ '), entry_key))' -%}
    transform(
        filter(object_keys(parse_json(coalesce({{ object }}, '{}'))), entry_key text -> {{ is_kept }} and {{ value }} not in {{ braze_currents.text_list(blanks) }}),
        entry_key text -> {{ braze_currents.json_of('entry_key') }} || ':' || {{ value }}
    )
{%- endmacro %}

{% macro snowflake__json_items(value) -%}
    array_compact(array_flatten(transform(as_array(try_parse_json({{ value }})), part -> coalesce(as_array(part), array_construct(part)))))
{%- endmacro %}

{% macro snowflake__join_json_elements(value, key, alias) -%}
    cross join lateral flatten(input => as_array(get(try_parse_json({{ value }}), {{ braze_currents.text(key) }}))) as {{ alias }}
{%- endmacro %}
{% macro snowflake__json_element(alias) %}{{ return({'item': 'to_json(' ~ alias ~ '.value)', 'place': alias ~ '.index + 1'}) }}{% endmacro %}

{% macro snowflake__nested_text(column, type) -%} cast(to_variant({{ column }}) as text) {%- endmacro %}
