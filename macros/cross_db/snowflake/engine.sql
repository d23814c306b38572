{% macro snowflake__overwrite(table, columns, query) %}
    {% do adapter.execute(braze_currents.insert_sql(table, columns, query, 'insert overwrite into')) %}
{% endmacro %}


{% macro snowflake__create_scratch(table, query) %}{% do adapter.execute('create or replace temporary table ' ~ table ~ ' as\n' ~ query) %}{% endmacro %}


{# The database and schema are spelt as in SQL: in any letter case, unless they are in quotes. #}
{% macro snowflake__list_tables(database, schema) %}
    {% set sql %}
        select table_catalog, table_schema, table_name from {{ database }}.information_schema.tables
        where table_schema = {{ braze_currents.text(schema.strip('"') if '"' in schema else schema | upper) }}
    {% endset %}
    {% set tables = [] %}
    {% for row in braze_currents.fetch(sql) %}
        {% do tables.append(api.Relation.create(row.table_catalog, row.table_schema, row.table_name, 'table').quote(true, true, true)) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{% macro snowflake__column_names(relations) %}
    {{ return(braze_currents.default__column_names(relations, braze_currents.identifier(relations[0].database) ~ '.information_schema.columns')) }}
{% endmacro %}
