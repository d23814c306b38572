{# The ways of writing tables that differ between engines. A port supplies `<adapter>__<name>` for each. #}

{# Starts a model's transaction, where the engine has them. #}
{% macro begin() %}{{ return(adapter.dispatch('begin', 'braze_currents')()) }}{% endmacro %}

{# Ends it, and lets go of the model's scratch tables. #}
{% macro commit() %}{{ return(adapter.dispatch('commit', 'braze_currents')()) }}{% endmacro %}

{# Creates or replaces an empty table with a query's columns. `partition` names what it is written and read by. #}
{% macro create_like(relation, query, partition=none) %}{{ return(adapter.dispatch('create_like', 'braze_currents')(relation, query, partition)) }}{% endmacro %}

{# The names of a schema's tables and views. #}
{% macro table_names(database, schema) %}{{ return(adapter.dispatch('table_names', 'braze_currents')(database, schema)) }}{% endmacro %}

{% macro create_view(relation, query) %}{{ return(adapter.dispatch('create_view', 'braze_currents')(relation, query)) }}{% endmacro %}

{# Holds a query's rows until this model is built, and returns the name to read them by. #}
{% macro scratch(name, query) %}{{ return(adapter.dispatch('scratch', 'braze_currents')(name, query)) }}{% endmacro %}

{% macro remove_rows(relation, condition) %}{{ return(adapter.dispatch('remove_rows', 'braze_currents')(relation, condition)) }}{% endmacro %}

{# Replaces, all or none, the rows that share `key` with a row of the scratch table `rows`. #}
{% macro replace_rows(relation, rows, key) %}{{ return(adapter.dispatch('replace_rows', 'braze_currents')(relation, rows, key)) }}{% endmacro %}
{% macro default__replace_rows(relation, rows, key) %}
    {% do braze_currents.remove_rows(relation, key ~ ' in (select ' ~ key ~ ' from ' ~ rows ~ ')') %}
    {% do braze_currents.append(relation, 'select * from ' ~ rows) %}
{% endmacro %}

{# Replaces rows of the store, all or none, by `rows`: a query for whole rows, each keeping its build_id and delivery_id. #}
{% macro rewrite_store(store, rows) %}{{ return(adapter.dispatch('rewrite_store', 'braze_currents')(store, rows)) }}{% endmacro %}

{# Fills the scratch table `landing` from the user's own tables. Returns {}, or {python} to be run. #}
{% macro land_inputs(landing) %}{{ return(adapter.dispatch('land_inputs', 'braze_currents')(landing)) }}{% endmacro %}

{# Stores the rows of new Avro files through `store_sql`, and lists the files in `files`. Returns {value: the feeds' names}, or {python}. #}
{% macro land_avro(build, store_sql, files) %}{{ return(adapter.dispatch('land_avro', 'braze_currents')(build, store_sql, files)) }}{% endmacro %}
