{# What an engine needs around a model's statements. The defaults do nothing. #}

{# Once in a build, in the first model of the record. #}
{% macro prepare_engine() %}{{ return(adapter.dispatch('prepare_engine', 'braze_currents')()) }}{% endmacro %}
{% macro default__prepare_engine() %}
    {% do braze_currents.stop('This release runs on DuckDB and Postgres, not on ' ~ target.type ~ '. Nothing was changed. '
        ~ 'To build only your own models, add --exclude package:braze_currents.') %}
{% endmacro %}

{#
    Each batch leaves part-filled row groups, and by default every checkpoint rewrites a table to pack them, which can
    cost as much as the build. So packing is left to every twentieth build, and is bounded there.
#}
{% macro duckdb__prepare_engine() %}
    {% set last = braze_currents.previous_build() %}
    {% do adapter.execute('set global max_vacuum_tasks = ' ~ (8 if last and last.build_id % 20 == 0 else 0)
        ~ "; set global checkpoint_threshold = '512MB'; set global write_buffer_row_group_count = 1") %}
{% endmacro %}

{# Postgres 15 can tell whether text is JSON only by trying. #}
{% macro postgres__prepare_engine() %}
    {% do adapter.execute('create or replace function ' ~ braze_currents.postgres_is_json() ~ '(document text) returns boolean
        language plpgsql immutable strict as $$ begin perform cast(document as jsonb); return true;
        exception when data_exception or program_limit_exceeded then return false; end $$') %}
{% endmacro %}

{% macro postgres_is_json() %}
    {{ return(braze_currents.readable_relation('stg_braze_progress').incorporate(path={'identifier': 'braze_is_json'}) if execute else 'braze_is_json') }}
{% endmacro %}


{# Starts a table's transaction. The start of a build waits for the tables that another build is writing. #}
{% macro begin(is_start_of_build) %}{{ return(adapter.dispatch('begin', 'braze_currents')(is_start_of_build)) }}{% endmacro %}
{% macro default__begin(is_start_of_build) %}{% endmacro %}
{% macro duckdb__begin(is_start_of_build) %}{% do adapter.ensure_transaction() %}{% endmacro %}
{% macro postgres__begin(is_start_of_build) %}
    {% call statement() %}
        set local jit = off;
        set local work_mem = '128MB';
        select pg_advisory_xact_lock{{ '_shared' if not is_start_of_build }}(hashtext({{ braze_currents.text(braze_currents.own_relation('stg_braze_runs')) }}));
        select pg_advisory_xact_lock(hashtext({{ braze_currents.text(this) }}), 0)
    {% endcall %}
{% endmacro %}


{# Between batches that replace rows: once a transaction has deleted a row of its own, DuckDB holds all that it writes in memory. #}
{% macro release_memory() %}{{ return(adapter.dispatch('release_memory', 'braze_currents')()) }}{% endmacro %}
{% macro default__release_memory() %}{% endmacro %}
{% macro duckdb__release_memory() %}{% do adapter.commit() %}{% do adapter.ensure_transaction() %}{% endmacro %}


{# Makes it quick to find a new table's rows by each list of columns. #}
{% macro add_lookups(table, lookups) %}{{ return(adapter.dispatch('add_lookups', 'braze_currents')(table, lookups)) }}{% endmacro %}
{% macro default__add_lookups(table, lookups) %}{% endmacro %}
{% macro postgres__add_lookups(table, lookups) %}
    {% for columns in lookups %}
        {% do adapter.execute('create index on ' ~ table ~ ' (' ~ columns | join(', ') ~ ')') %}
    {% endfor %}
{% endmacro %}


{# Tells the planner what a table now holds. #}
{% macro analyze(table) %}{{ return(adapter.dispatch('analyze', 'braze_currents')(table)) }}{% endmacro %}
{% macro default__analyze(table) %}{% endmacro %}
{% macro postgres__analyze(table) %}{% do adapter.execute('analyze ' ~ table) %}{% endmacro %}


{# How many profiles one statement can aggregate, or none for no limit. DuckDB cannot spill the text that an aggregate holds. #}
{% macro profiles_in_memory() %}{{ return(adapter.dispatch('profiles_in_memory', 'braze_currents')()) }}{% endmacro %}
{% macro default__profiles_in_memory() %}{{ return(none) }}{% endmacro %}
{% macro duckdb__profiles_in_memory() %}
    {{ return(braze_currents.fetch_one("select try(parse_formatted_bytes(current_setting('memory_limit'))) // 14000 as profiles").profiles) }}
{% endmacro %}
