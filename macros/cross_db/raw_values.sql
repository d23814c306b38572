{# A timestamp, date or text column as a timestamp in UTC, or null. A value that names no zone is in UTC already. #}
{% macro as_utc(column, type) %}
    {% if 'with time zone' in type or type.startswith(('timestamp_ltz', 'timestamp_tz')) %}
        {{ return(braze_currents.zoned_to_utc(column)) }}
    {% elif type.startswith(('timestamp', 'date')) %}
        {{ return('cast(' ~ column ~ ' as timestamp)') }}
    {% endif %}
    {# Braze's folders write an hour as 2025-03-01-10, and Snowflake puts a space before an offset. #}
    {% set timed = braze_currents.replace_matches('trim(' ~ column ~ ')', '^(\\d{4}-\\d\\d-\\d\\d)-(\\d\\d)$', '\\1 \\2:00:00') %}
    {{ return(adapter.dispatch('text_to_utc', 'braze_currents')(braze_currents.replace_matches(timed, ' ([-+]\\d)', '\\1'))) }}
{% endmacro %}

{% macro zoned_to_utc(value) %}{{ return(adapter.dispatch('zoned_to_utc', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__zoned_to_utc(value) -%} cast({{ value }} as timestamp) {%- endmacro %}

{# Arithmetic is much faster than the calendar of zones, but fails on infinity. #}
{% macro duckdb__zoned_to_utc(value) -%} try(make_timestamp(epoch_us({{ value }}))) {%- endmacro %}

{# Left to itself, a cast would take 2025 or 12:00 for a time. #}
{% macro default__text_to_utc(value) -%}
    case when {{ braze_currents.matches(value, '^\\d{4}-\\d\\d-\\d\\d') }} then {{ braze_currents.try_cast(value, 'timestamp') }} end
{%- endmacro %}

{% macro duckdb__text_to_utc(value) -%}
    case
        when regexp_matches({{ value }}, ':.*[-+A-Za-z]') then {{ braze_currents.zoned_to_utc('try_cast(' ~ value ~ ' as timestamptz)') }}
        else try_cast({{ value }} as timestamp)
    end
{%- endmacro %}


{# A column of the given type as text: JSON if it is nested, and a JSON string without its quotes. #}
{% macro value_text(column, type) %}
    {% if modules.re.search('^(json|variant|object|struct|record|map|array|user-defined)|\\]$', type) %}
        {{ return(adapter.dispatch('nested_text', 'braze_currents')(column, type)) }}
    {% endif %}
    {{ return(adapter.dispatch('double_text', 'braze_currents')(column) if type.startswith(('double', 'float')) else braze_currents.as_text(column)) }}
{% endmacro %}

{% macro default__nested_text(column, type) -%} json_extract_string(cast({{ column }} as json), '$') {%- endmacro %}

{% macro default__double_text(column) %}{{ return(braze_currents.as_text(column)) }}{% endmacro %}


{# A json column whose values can be taken apart. #}
{% macro readable_json(column) %}{{ return(adapter.dispatch('readable_json', 'braze_currents')(column)) }}{% endmacro %}
{% macro default__readable_json(column) %}{{ return(column) }}{% endmacro %}


{# A schema's tables and views, as relations. #}
{% macro list_tables(database, schema) %}{{ return(adapter.dispatch('list_tables', 'braze_currents')(database, schema)) }}{% endmacro %}
{% macro default__list_tables(database, schema) %}
    {% set tables = [] %}
    {% for _, name, found_in, type in list_relations_without_caching(api.Relation.create(database, schema)) %}
        {% do tables.append(api.Relation.create(database, found_in, name, type).quote(true, true, true)) if found_in.lower() == schema.lower() and type != 'function' %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# {table: its column names in lower case}, from the catalog alone: looking into someone else's broken view would stop the build. #}
{% macro column_names(relations) %}{{ return(adapter.dispatch('column_names', 'braze_currents')(relations)) }}{% endmacro %}
{% macro default__column_names(relations, columns='information_schema.columns') %}
    {% set sql %}
        select table_name, lower(column_name) as column_name
        from {{ columns }}
        where lower(table_catalog) = {{ braze_currents.text(relations[0].database | lower) }} and table_schema = {{ braze_currents.text(relations[0].schema) }}
    {% endset %}
    {% set names = {} %}
    {% for row in braze_currents.fetch(sql) %}
        {% do names.setdefault(row.table_name, []).append(row.column_name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# The same where the adapter asks the catalog itself. #}
{% macro described_column_names(relations) %}
    {% set names = {} %}
    {% for relation in relations %}
        {% do names.update({relation.identifier: adapter.get_columns_in_relation(relation) | map(attribute='name') | map('lower') | list}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
