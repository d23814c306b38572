{# A join that gives `alias` a row for each item of the list under `key` in valid JSON: `item` as JSON, and its `place` from 1. #}
{% macro join_json_elements(value, key, alias) %}{{ return(adapter.dispatch('join_json_elements', 'braze_currents')(value, key, alias)) }}{% endmacro %}
{% macro default__join_json_elements(value, key, alias) -%}
    cross join unnest(json_extract({{ value }}, {{ braze_currents.text('$.' ~ key ~ '[*]') }})) with ordinality as {{ alias }} (item, place)
{%- endmacro %}
{% macro postgres__join_json_elements(value, key, alias) -%}
    {%- set list = 'cast(' ~ value ~ ' as json) -> ' ~ braze_currents.text(key) -%}
    cross join lateral json_array_elements(case when json_typeof({{ list }}) = 'array' then {{ list }} end) with ordinality as {{ alias }} (item, place)
{%- endmacro %}
