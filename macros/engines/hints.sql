{# Hints that change no result. An engine with no use for them needs no macro of its own. #}

{# Put after `as`, so that a CTE that is read twice is still filtered in its scan, and not copied whole. #}
{% macro inlined() %}{{ return(adapter.dispatch('inlined', 'braze_currents')()) }}{% endmacro %}

{% macro default__inlined() %}{% endmacro %}

{% macro duckdb__inlined() %}not materialized{% endmacro %}


{# Its opposite. Without it, DuckDB folds a CTE into an aggregate that reads it, and parses an event's JSON again for each use. #}
{% macro computed_once() %}{{ return(adapter.dispatch('computed_once', 'braze_currents')()) }}{% endmacro %}

{% macro default__computed_once() %}{% endmacro %}

{% macro duckdb__computed_once() %}materialized{% endmacro %}


{# A hash wide enough that different keys almost never share one. It is never stored. #}
{% macro wide_hash(values) %}{{ return(adapter.dispatch('wide_hash', 'braze_currents')(values)) }}{% endmacro %}

{% macro default__wide_hash(values) %}{{ braze_currents.row_hash(values) }}{% endmacro %}

{% macro duckdb__wide_hash(values) %}hash({{ values | join(', ') }}){% endmacro %}


{#
    True for each row of `relation` whose keys another row has too, and perhaps for others. Few keys repeat, and
    counting their hashes is several times as fast as sorting every row.
#}
{% macro may_repeat(relation, keys) %}{{ return(adapter.dispatch('may_repeat', 'braze_currents')(relation, keys)) }}{% endmacro %}

{% macro default__may_repeat(relation, keys) %}true{% endmacro %}

{% macro duckdb__may_repeat(relation, keys) -%}
    {{ braze_currents.wide_hash(keys) }} in (select {{ braze_currents.wide_hash(keys) }} from {{ relation }} as others group by 1 having count(*) > 1)
{%- endmacro %}


{# True for each value of `column` that `relation` has in its column of that name, and perhaps for others. #}
{% macro may_be_in(relation, column) %}{{ return(adapter.dispatch('may_be_in', 'braze_currents')(relation, column)) }}{% endmacro %}

{% macro default__may_be_in(relation, column) %}{{ column }} in (select {{ column }} from {{ relation }}){% endmacro %}

{% macro duckdb__may_be_in(relation, column) -%}
    {{ braze_currents.wide_hash([column]) }} in (select distinct {{ braze_currents.wide_hash([column]) }} from {{ relation }})
{%- endmacro %}
