{# What an engine needs around a model's statements. The defaults do nothing. #}

{# Whether all of a table's statements take effect together. Elsewhere each one commits, and can be repeated. #}
{% macro has_transactions() %}{{ return(target.type in ('duckdb', 'postgres')) }}{% endmacro %}


{# Once in a build, in the first model of the record. #}
{% macro prepare_engine() %}
    {% if target.type not in ('duckdb', 'postgres', 'spark', 'databricks', 'snowflake', 'bigquery') %}
        {% do braze_currents.stop('This release runs on DuckDB, Postgres, Spark, Snowflake and BigQuery, not on ' ~ target.type ~ '. Nothing was changed. '
            ~ 'To build only your own models, add --exclude package:braze_currents.') %}
    {% endif %}
    {% do adapter.dispatch('prepare_engine', 'braze_currents')() %}
{% endmacro %}
{% macro default__prepare_engine() %}{% endmacro %}

{#
    Each batch leaves part-filled row groups, and by default every checkpoint rewrites a table to pack them, which can
    cost as much as the build. So packing is left to every twentieth build, and is bounded there.
#}
{% macro duckdb__prepare_engine() %}
    {% set last = braze_currents.previous_build() %}
    {% do adapter.execute('set global max_vacuum_tasks = ' ~ (8 if last and last.build_id % 20 == 0 else 0)
        ~ "; set global checkpoint_threshold = '512MB'; set global write_buffer_row_group_count = 1") %}
{% endmacro %}


{# Starts a table's transaction. The start of a build waits for the tables that another build is writing. #}
{% macro begin(is_start_of_build) %}{{ return(adapter.dispatch('begin', 'braze_currents')(is_start_of_build)) }}{% endmacro %}
{% macro default__begin(is_start_of_build) %}{% endmacro %}
{% macro duckdb__begin(is_start_of_build) %}{% do adapter.ensure_transaction() %}{% endmacro %}


{# Between batches that replace rows: once a transaction has deleted a row of its own, DuckDB holds all that it writes in memory. #}
{% macro release_memory() %}{{ return(adapter.dispatch('release_memory', 'braze_currents')()) }}{% endmacro %}
{% macro default__release_memory() %}{% endmacro %}
{% macro duckdb__release_memory() %}{% do adapter.commit() %}{% do adapter.ensure_transaction() %}{% endmacro %}


{# Makes it quick to find a new table's rows by each list of columns. #}
{% macro add_lookups(table, lookups) %}{{ return(adapter.dispatch('add_lookups', 'braze_currents')(table, lookups)) }}{% endmacro %}
{% macro default__add_lookups(table, lookups) %}{% endmacro %}


{# Tells the planner what a table now holds. #}
{% macro analyze(table) %}{{ return(adapter.dispatch('analyze', 'braze_currents')(table)) }}{% endmacro %}
{% macro default__analyze(table) %}{% endmacro %}


{# How many profiles one statement can aggregate, or none for no limit. DuckDB cannot spill the text that an aggregate holds. #}
{% macro profiles_in_memory() %}{{ return(adapter.dispatch('profiles_in_memory', 'braze_currents')()) }}{% endmacro %}
{% macro default__profiles_in_memory() %}{{ return(none) }}{% endmacro %}
{% macro duckdb__profiles_in_memory() %}
    {{ return(braze_currents.fetch_one("select try(parse_formatted_bytes(current_setting('memory_limit'))) // 14000 as profiles").profiles) }}
{% endmacro %}


{# After an erasure, removes the earlier versions that these tables keep, where the engine would keep them for ever. #}
{% macro drop_versions(tables) %}{{ return(adapter.dispatch('drop_versions', 'braze_currents')(tables)) }}{% endmacro %}
{% macro default__drop_versions(tables) %}{% endmacro %}


{# Waits for up to a quarter of a second, as Jinja cannot. On a warehouse, any statement takes about that long. #}
{% macro pause() %}{% do adapter.execute('select ' ~ {'duckdb': 'sleep_ms(250)', 'postgres': 'pg_sleep(0.25)'}.get(target.type, '1')) %}{% endmacro %}


{# How a view names a relation that it reads. #}
{% macro in_view(relation) %}{{ return(adapter.dispatch('in_view', 'braze_currents')(relation)) }}{% endmacro %}
{% macro default__in_view(relation) %}{{ return(relation) }}{% endmacro %}

{# DuckDB drops the database's name from a view's SQL, and then finds the schema `braze` of braze.duckdb ambiguous. #}
{% macro duckdb__in_view(relation) %}
    {% if not relation.schema or relation.is_cte or relation.schema | lower != relation.database | lower %}
        {{ return(relation) }}
    {% endif %}
    {{ return('query_table(' ~ braze_currents.text(relation) ~ ')') }}
{% endmacro %}
