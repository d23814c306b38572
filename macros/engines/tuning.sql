{# Hints that change no result. An engine with no use for them needs no macro of its own. #}

{# Put after `as`, so that a CTE that is read twice is still filtered in its scan, and not copied whole. #}
{% macro inlined() %}{{ return(adapter.dispatch('inlined', 'braze_currents')()) }}{% endmacro %}

{% macro default__inlined() %}{% endmacro %}

{% macro duckdb__inlined() %}not materialized{% endmacro %}


{# A hash wide enough that different keys almost never share one. It is never stored. #}
{% macro wide_hash(values) %}{{ return(adapter.dispatch('wide_hash', 'braze_currents')(values)) }}{% endmacro %}

{% macro default__wide_hash(values) %}{{ braze_currents.row_hash(values) }}{% endmacro %}

{% macro duckdb__wide_hash(values) %}hash({{ values | join(', ') }}){% endmacro %}


{% macro tune_engine() %}
    {% do adapter.dispatch('tune_engine', 'braze_currents')() if execute and flags.WHICH in ('build', 'run') %}
{% endmacro %}

{% macro default__tune_engine() %}{% endmacro %}

{#
    Each batch leaves part-filled row groups, and by default the next checkpoint rewrites a whole table to pack them.
    One packing step for each checkpoint keeps up with daily builds, and costs a backfill almost nothing.
#}
{% macro duckdb__tune_engine() %}
    {% do adapter.execute("set global max_vacuum_tasks = 1; set global checkpoint_threshold = '512MB'; set global write_buffer_row_group_count = 1") %}
{% endmacro %}
