{# Running statements, in the same way on every engine. #}

{# A query's rows, with names in lower case and times in UTC. #}
{% macro fetch(sql) %}
    {% set rows, table = [], adapter.execute(sql, fetch=true)[1] %}
    {% for values in table %}
        {% set row = dict(zip(table.column_names | map('lower'), values)) %}
        {% for name, value in row.items() if target.type != 'duckdb' and (
            value.tzinfo is defined or (target.type == 'spark' and value is string and modules.re.fullmatch('\\d{4}-\\d\\d-\\d\\d', value))
        ) %}
            {% do row.update({name: braze_currents.fetched_time(value)}) %}
        {% endfor %}
        {% do rows.append(row) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro fetch_one(sql) %}
    {{ return(braze_currents.fetch(sql) | first | default(none)) }}
{% endmacro %}


{% macro columns_of(query) %}{{ return(get_columns_in_query(query) | map('lower') | list) }}{% endmacro %}


{% macro column_list(columns) -%}
    {% for column in columns %}{{ braze_currents.own_column(column) }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}


{% macro insert_sql(table, columns, query, verb='insert into') -%}
    {%- set names = braze_currents.column_list(columns) -%}
    {{ verb }} {{ table }} ({{ names }}) select {{ names }} from (
{{ query }}
    ) as inserted
{%- endmacro %}


{% macro insert(table, columns, query) %}
    {% do adapter.execute(braze_currents.insert_sql(table, columns, query)) %}
{% endmacro %}


{# Puts a query's rows in place of those with the same key, at one stroke. A row whose optional column `is_deleted` is true only deletes. #}
{% macro replace_rows(table, columns, query, key) %}
    {% set changes = braze_currents.scratch('braze_changes', query) %}
    {% if not braze_currents.fetch('select 1 as found from ' ~ changes ~ ' limit 1') %}
        {{ return('') }}
    {% endif %}
    {% set is_deleted = 'is_deleted' if 'is_deleted' in braze_currents.columns_of('select * from ' ~ changes) else 'false' %}
    {% set is_same %}{% for column in key %}old_rows.{{ column }} = new_rows.{{ column }}{{ ' and ' if not loop.last }}{% endfor %}{% endset %}
    {% if braze_currents.has_transactions() %}
        {% do adapter.execute('delete from ' ~ table ~ ' as old_rows using ' ~ changes ~ ' as new_rows where ' ~ is_same) %}
        {% do braze_currents.insert(table, columns, 'select * from ' ~ changes ~ ' where not ' ~ is_deleted) %}
        {{ return('') }}
    {% endif %}
    {% set merge %}
        merge into {{ table }} as old_rows
        using (
            select * from (
                select *, {{ is_deleted }} as row__goes, row_number() over (partition by {{ key | join(', ') }} order by {{ is_deleted if is_deleted != 'false' else key[0] }}) as row__place
                from {{ changes }}
            ) as numbered
            where row__place = 1
        ) as new_rows
        on {{ is_same }}
        when matched and new_rows.row__goes then delete
        when matched then update set
            {%- for column in columns if column not in key %}
            {{ braze_currents.own_column(column) }} = new_rows.{{ braze_currents.own_column(column) }}{{ ',' if not loop.last }}
            {%- endfor %}
        when not matched and not new_rows.row__goes then insert ({{ braze_currents.column_list(columns) }})
            values ({% for column in columns %}new_rows.{{ braze_currents.own_column(column) }}{{ ', ' if not loop.last }}{% endfor %})
    {% endset %}
    {% do adapter.execute(merge) %}
{% endmacro %}


{# A query with the given {column: type}, and one row of these values or null. #}
{% macro one_row(columns, values) -%}
    select
        {%- for column, type in columns.items() %}
        {{ braze_currents.typed(values.get(column), type) }} as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
{%- endmacro %}


{# The same with no rows. #}
{% macro no_rows(columns) -%}
    select {% for column, type in columns.items() -%}
        {{ braze_currents.bytewise(braze_currents.as_text('null')) if type == 'string' else 'cast(null as ' ~ type ~ ')' }} as {{ column }}{{ ', ' if not loop.last }}
    {%- endfor %} limit 0
{%- endmacro %}
