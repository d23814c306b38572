{# Making, replacing and dropping tables. #}

{# A table that is no model, so that no model's contract or layout applies to it. #}
{% macro create_plain_table(table, query) %}{{ return(adapter.dispatch('create_plain_table', 'braze_currents')(table, query)) }}{% endmacro %}
{% macro default__create_plain_table(table, query) %}{% do adapter.execute('create table ' ~ table ~ ' as\n' ~ query) %}{% endmacro %}


{# Drops a table and its data. #}
{% macro discard_table(table) %}{{ return(adapter.dispatch('discard_table', 'braze_currents')(table)) }}{% endmacro %}
{% macro default__discard_table(table) %}{% do adapter.drop_relation(table) %}{% endmacro %}


{# Puts a query's rows in place of all the table's. Readers see the old rows or the new, and the views on it stay. #}
{% macro overwrite(table, columns, query) %}{{ return(adapter.dispatch('overwrite', 'braze_currents')(table, columns, query)) }}{% endmacro %}
{% macro default__overwrite(table, columns, query) %}
    {% do adapter.execute('delete from ' ~ table) %}
    {% do braze_currents.insert(table, columns, query) %}
{% endmacro %}


{# Makes a scratch table that nothing outlasts for long. Where there are transactions, it is a temporary one. #}
{% macro default__create_scratch(table, query) %}
    {% do adapter.execute('create temporary table if not exists ' ~ table ~ ' (unused integer); drop table ' ~ table
        ~ '; create temporary table ' ~ table ~ ' as\n' ~ query) %}
    {% do braze_currents.analyze(table) %}
{% endmacro %}


{# A value that the adapter has fetched, as a date, or a time in UTC with no zone, if it is one. #}
{% macro fetched_time(value) %}{{ return(adapter.dispatch('fetched_time', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__fetched_time(value) %}{{ return(value.astimezone(modules.pytz.utc).replace(tzinfo=none) if value.tzinfo else value) }}{% endmacro %}
