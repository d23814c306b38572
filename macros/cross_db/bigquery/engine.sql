{% macro bigquery__overwrite(table, columns, query) %}
    {% set names = braze_currents.column_list(columns) %}
    {% do adapter.execute('merge into ' ~ table ~ ' as old_rows using (\n' ~ query ~ '\n) as new_rows on false
        when not matched by source then delete when not matched then insert (' ~ names ~ ') values (' ~ names ~ ')') %}
{% endmacro %}


{# A temporary table lasts for one script, so this is a real one. It expires, in case the build is killed. #}
{% macro bigquery__create_scratch(table, query) %}
    {% do adapter.execute('create or replace table ' ~ table
        ~ ' options (expiration_timestamp = timestamp_add(current_timestamp(), interval 12 hour)) as\n' ~ query) %}
{% endmacro %}


{% macro bigquery__list_tables(database, schema) %}
    {{ return(adapter.list_relations_without_caching(api.Relation.create(database, schema))) }}
{% endmacro %}


{% macro bigquery__column_names(relations) %}{{ return(braze_currents.described_column_names(relations)) }}{% endmacro %}
