{# What an engine with no transaction or DELETE does in their place. The defaults suit one that has both. #}

{# Sets what our SQL needs of the session. #}
{% macro prepare_session() %}{{ return(adapter.dispatch('prepare_session', 'braze_currents')()) }}{% endmacro %}
{% macro default__prepare_session() %}{% endmacro %}

{# Refuses an overlapping build, and mends what a killed one left. #}
{% macro lock() %}{{ return(adapter.dispatch('lock', 'braze_currents')()) }}{% endmacro %}
{% macro default__lock() %}{% endmacro %}

{# Lets the next build in. #}
{% macro release_lock() %}{{ return(adapter.dispatch('release_lock', 'braze_currents')()) }}{% endmacro %}
{% macro default__release_lock() %}{% endmacro %}

{# Creates the store if it is missing. Returns its relations. #}
{% macro create_store(store) %}{{ return(adapter.dispatch('create_store', 'braze_currents')(store)) }}{% endmacro %}
{% macro default__create_store(store) %}
    {% do braze_currents.create_like(store, braze_currents.no_rows(braze_currents.store_columns())) if not braze_currents.is_built(store) %}
    {{ return([store]) }}
{% endmacro %}

{# The name by which a build reads the store, with what it has itself written. #}
{% macro open_store(store, build) %}{{ return(adapter.dispatch('open_store', 'braze_currents')(store, build)) }}{% endmacro %}
{% macro default__open_store(store, build) %}{{ return(store) }}{% endmacro %}

{# The statement that adds the rows of a query to the open store. #}
{% macro store_sql(store, rows) %}{{ return(adapter.dispatch('store_sql', 'braze_currents')(store, rows)) }}{% endmacro %}
{% macro default__store_sql(store, rows) %}{{ return(braze_currents.append_sql(store, rows)) }}{% endmacro %}

{# Shows readers what a build wrote, once its row is in braze_builds. #}
{% macro close_store(build_id) %}{{ return(adapter.dispatch('close_store', 'braze_currents')(build_id)) }}{% endmacro %}
{% macro default__close_store(build_id) %}{% endmacro %}

{# Writes blanked rows to the store, now or within `purge_days`. #}
{% macro purge_store(store, rows, work) %}{{ return(adapter.dispatch('purge_store', 'braze_currents')(store, rows, work)) }}{% endmacro %}
{% macro default__purge_store(store, rows, work) %}
    {% do braze_currents.rewrite_store(store, braze_currents.for_batch(rows, {'first': work.purge_from})) %}
{% endmacro %}

{# True for the builds whose events and erasures a purge has covered. #}
{% macro is_purged(build_column) %}{{ return(adapter.dispatch('is_purged', 'braze_currents')(build_column)) }}{% endmacro %}
{% macro default__is_purged(build_column) %}{{ return('true') }}{% endmacro %}
