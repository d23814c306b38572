{# Writing and running statements, in the same way on every engine. #}

{% macro fetch(sql) %}
    {% set rows = [] %}
    {% for row in adapter.execute(sql, fetch=true)[1] %}
        {% do rows.append(dict(row.items())) %}
    {% endfor %}
    {{ return(braze_currents.fetched(rows)) }}
{% endmacro %}


{% macro fetch_one(sql) %}
    {{ return(braze_currents.fetch(sql) | first | default(none)) }}
{% endmacro %}


{% macro append_sql(relation, query) -%}
    insert into {{ relation }} by name select * from (
{{ query }}
    ) as appended
{%- endmacro %}


{% macro append(relation, query) %}
    {% do adapter.execute(braze_currents.append_sql(relation, query)) %}
{% endmacro %}


{% macro literal(value) %}
    {% if value is none %}
        {{ return('null') }}
    {% elif value is string %}
        {{ return(braze_currents.text(value)) }}
    {% elif value is number %}
        {{ return(value | string | lower) }}
    {% endif %}
    {{ return(("timestamp '" if value.hour is defined else "date '") ~ value ~ "'") }}
{% endmacro %}


{# A query with the given {column: type} and no rows. #}
{% macro no_rows(columns) -%}
    select {% for column, type in columns.items() %}cast(null as {{ type }}) as {{ column }}{{ ', ' if not loop.last }}{% endfor %} limit 0
{%- endmacro %}


{% macro between_days(column, first, end) -%}
    {{ column }} >= {{ braze_currents.literal(first) }} and {{ column }} < {{ braze_currents.literal(end) }}
{%- endmacro %}
