{# dbt_project.yml, where no macro can be called, has the same default. #}
{% macro file_format() %}{{ return(var('braze_file_format', 'delta' if target.type == 'databricks' else 'iceberg')) }}{% endmacro %}


{# Spark's timestamps are instants, and it cuts them into days by the session's zone. #}
{% macro spark__prepare_engine() %}
    {% set zone = braze_currents.fetch_one('select current_timezone() as zone').zone %}
    {% if zone not in ('UTC', 'Etc/UTC', 'GMT', 'Z', '+00:00') %}
        {% do braze_currents.stop("Spark's time zone is " ~ zone ~ ', which would move events to other days. Set spark.sql.session.timeZone to UTC.') %}
    {% elif braze_currents.file_format() not in ('iceberg', 'delta') %}
        {% do braze_currents.stop('braze_file_format must be iceberg or delta, since erasure has to change rows.') %}
    {% endif %}
{% endmacro %}


{% macro spark__create_plain_table(table, query) %}
    {% do adapter.execute('create table ' ~ table ~ ' using ' ~ braze_currents.file_format() ~ ' as\n' ~ query) %}
{% endmacro %}


{# Without `purge`, Iceberg leaves the files where no erasure would find them. #}
{% macro spark__discard_table(table) %}
    {% do adapter.execute('drop table if exists ' ~ table ~ ' purge') if not table.is_view %}
    {% do adapter.drop_relation(table) if table.is_view else adapter.cache_dropped(table) %}
{% endmacro %}


{% macro spark__overwrite(table, columns, query) %}
    {% do adapter.execute(braze_currents.insert_sql(table, columns, query, 'insert overwrite')) %}
{% endmacro %}


{# A cached view would be computed again once a table that it reads had changed, so this is a real table. #}
{% macro spark__create_scratch(table, query) %}
    {% do braze_currents.discard_table(table) %}
    {% do braze_currents.create_plain_table(table, query) %}
{% endmacro %}


{% macro spark__drop_versions(tables) %}
    {% set now = braze_currents.fetch_one('select current_timestamp() as now').now %}
    {% for table in tables if braze_currents.file_format() == 'iceberg' %}
        {% do adapter.execute('call system.expire_snapshots(' ~ braze_currents.text(table) ~ ', ' ~ braze_currents.literal(now) ~ ', 1)') %}
    {% endfor %}
{% endmacro %}


{# Thrift sends a date as text, and a session hands a time over in the zone of the machine. #}
{% macro spark__fetched_time(value) %}
    {% if value is string %}
        {{ return(modules.datetime.date.fromisoformat(value)) }}
    {% endif %}
    {{ return(value.astimezone(modules.pytz.utc).replace(tzinfo=none) if value.hour is defined and (value.tzinfo or braze_currents.is_spark_session()) else value) }}
{% endmacro %}


{% macro spark__list_tables(database, schema) %}
    {% set tables = [] %}
    {% set prefix = ([database] if database and database != schema else []) + [schema] %}
    {% for row in braze_currents.fetch('show tables in ' ~ prefix | join('.')) if not row.istemporary %}
        {% do tables.append(api.Relation.create(prefix[0] if prefix[1:] else none, schema, row.tablename, 'table').quote(false, false, true)) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{% macro spark__column_names(relations) %}{{ return(braze_currents.described_column_names(relations)) }}{% endmacro %}


{# Inferring filters takes time exponential in the number of declared fields. #}
{% macro spark__begin(is_start_of_build) %}
    {% do adapter.execute('set spark.sql.constraintPropagation.enabled = false') if target.type == 'spark' %}
{% endmacro %}


{% macro is_spark_session() %}{{ return(target.type == 'spark' and adapter.config.credentials.method == 'session') }}{% endmacro %}
