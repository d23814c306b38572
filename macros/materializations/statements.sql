{# Running statements, in the same way on every engine. #}

{% macro fetch(sql) %}
    {% set rows = [] %}
    {% for row in adapter.execute(sql, fetch=true)[1] %}
        {% do rows.append(dict(row.items())) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro fetch_one(sql) %}
    {{ return(braze_currents.fetch(sql) | first | default(none)) }}
{% endmacro %}


{% macro insert_sql(table, columns, query) -%}
    {%- set names = '"' ~ columns | join('", "') ~ '"' -%}
    insert into {{ table }} ({{ names }}) select {{ names }} from (
{{ query }}
    ) as inserted
{%- endmacro %}


{% macro insert(table, columns, query) %}
    {% do adapter.execute(braze_currents.insert_sql(table, columns, query)) %}
{% endmacro %}


{# Holds a query's rows while this model is built, and returns the name to read them by. #}
{% macro scratch(name, query) %}
    {% do adapter.execute('create temporary table if not exists ' ~ name ~ ' (unused integer); drop table ' ~ name
        ~ '; create temporary table ' ~ name ~ ' as\n' ~ query) %}
    {% do braze_currents.analyze(name) %}
    {{ return(name) }}
{% endmacro %}


{# Puts a query's rows in place of those with the same key. A row whose optional column `is_deleted` is true only deletes. #}
{% macro replace_rows(table, columns, query, key) %}
    {% set changes = braze_currents.scratch('braze_changes', query) %}
    {% set delete %}
        delete from {{ table }} as old_rows using {{ changes }} as new_rows
        where {% for column in key %}old_rows.{{ column }} = new_rows.{{ column }}{{ ' and ' if not loop.last }}{% endfor %}
    {% endset %}
    {% do adapter.execute(delete) %}
    {% do braze_currents.insert(table, columns, 'select * from ' ~ changes
        ~ (' where not is_deleted' if 'is_deleted' in get_columns_in_query('select * from ' ~ changes) else '')) %}
{% endmacro %}


{# A query with the given {column: type} and no rows. #}
{% macro no_rows(columns) -%}
    select {% for column, type in columns.items() -%}
        {{ braze_currents.bytewise('cast(null as ' ~ dbt.type_string() ~ ')') if type == 'string' else 'cast(null as ' ~ type ~ ')' }} as {{ column }}{{ ', ' if not loop.last }}
    {%- endfor %} limit 0
{%- endmacro %}
