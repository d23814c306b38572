{# An engine's memory and settings during a build. One that needs no tuning needs no macro of its own. #}

{# How many profiles' features one statement can hold, or none for an engine that needs no such limit. #}
{% macro profiles_in_memory() %}{{ return(adapter.dispatch('profiles_in_memory', 'braze_currents')()) }}{% endmacro %}

{% macro default__profiles_in_memory() %}{{ return(none) }}{% endmacro %}

{# DuckDB cannot spill the text that an aggregate holds. #}
{% macro duckdb__profiles_in_memory() %}
    {{ return(braze_currents.setting('braze_shard_profiles')
        or braze_currents.fetch_one("select try(parse_formatted_bytes(current_setting('memory_limit'))) // 14000 as profiles").profiles) }}
{% endmacro %}


{# Called between batches that each replace rows. The model must be able to go on from there if the build is killed. #}
{% macro end_batch() %}{{ return(adapter.dispatch('end_batch', 'braze_currents')()) }}{% endmacro %}

{% macro default__end_batch() %}{% endmacro %}

{# Once a transaction has deleted a row of its own, DuckDB holds all that it writes to that table until the commit. #}
{% macro duckdb__end_batch() %}
    {% do braze_currents.commit() %}
    {% do braze_currents.begin() %}
{% endmacro %}


{% macro tune_engine() %}
    {% do adapter.dispatch('tune_engine', 'braze_currents')() if execute and flags.WHICH in ('build', 'run') %}
{% endmacro %}

{% macro default__tune_engine() %}{% endmacro %}

{#
    Each batch leaves part-filled row groups, and by default every checkpoint rewrites a table to pack them, which can
    cost as much as the build. So packing is left to every twentieth build, and is bounded there.
#}
{% macro duckdb__tune_engine() %}
    {% set last = braze_currents.last_build() %}
    {% do adapter.execute('set global max_vacuum_tasks = ' ~ (8 if last and last.build_id % 20 == 0 else 0)
        ~ "; set global checkpoint_threshold = '512MB'; set global write_buffer_row_group_count = 1") %}
{% endmacro %}
