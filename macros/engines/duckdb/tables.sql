{% macro duckdb__begin() %}
    {% do adapter.ensure_transaction() %}
{% endmacro %}


{% macro duckdb__commit() %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro duckdb__table_names(database, schema) %}
    {% set sql %}
        select table_name from system.information_schema.tables
        where lower(table_catalog) = {{ braze_currents.text(database | lower) }} and lower(table_schema) = {{ braze_currents.text(schema | lower) }}
    {% endset %}
    {{ return(braze_currents.fetch(sql) | map(attribute='table_name') | list) }}
{% endmacro %}


{% macro duckdb__create_like(relation, query, partition) %}
    {% do adapter.execute('create or replace table ' ~ relation ~ ' as select * from (\n' ~ query ~ '\n) limit 0') %}
{% endmacro %}


{# Without the database's name, which is the file's, a view still works in a renamed copy. #}
{% macro duckdb__create_view(relation, query) %}
    {% set prefix = adapter.quote(relation.database) ~ '."' %}
    {% do adapter.execute('create or replace view ' ~ relation ~ ' as\n' ~ query.replace(prefix, '"')) %}
{% endmacro %}


{% macro duckdb__scratch(name, query) %}
    {% do adapter.execute('create or replace temp table ' ~ name ~ ' as\n' ~ query) %}
    {{ return(name) }}
{% endmacro %}


{% macro duckdb__remove_rows(relation, condition) %}
    {% do adapter.execute('delete from ' ~ relation ~ ' where ' ~ condition) %}
{% endmacro %}


{# An update would rewrite whole columns of every row group that it touches, which for one person is all of them. #}
{% macro duckdb__rewrite_store(store, rows) %}
    {% do braze_currents.scratch('braze_rewritten', rows) %}
    {% do adapter.execute('delete from ' ~ store ~ ' as store using braze_rewritten as rewritten
        where store.delivery_id = rewritten.delivery_id and store.build_id = rewritten.build_id') %}
    {% do braze_currents.append(store, 'select * from braze_rewritten') %}
{% endmacro %}
