{# The session's settings, and the lock that keeps a second build out. #}

{% macro spark__prepare_session() %}
    {% for name, value in {
        'spark.sql.session.timeZone': 'UTC',
        'spark.sql.hive.metastorePartitionPruningFallbackOnException': 'true',
        'spark.sql.parquet.outputTimestampType': 'TIMESTAMP_MICROS',
        'spark.sql.sources.partitionOverwriteMode': 'static',
        'spark.sql.variant.allowDuplicateKeys': 'true',
        'spark.sql.cteRecursionLevelLimit': -1,
        'spark.sql.cteRecursionRowLimit': -1,
    }.items() %}
        {% do adapter.execute('set ' ~ name ~ ' = ' ~ value) %}
    {% endfor %}
    {# Inferring filters takes time exponential in the number of declared fields. #}
    {% do adapter.execute('set spark.sql.constraintPropagation.enabled = false') %}
    {# With version 1, the next write to a table would also commit the finished tasks of a killed one. #}
    {% do adapter.execute('set mapreduce.fileoutputcommitter.algorithm.version = 2') %}
{% endmacro %}


{# The catalog lets only one of two builds create the view. #}
{% macro spark__lock() %}
    {% set lock = braze_currents.ledger('lock') %}
    {% if target.threads != 1 %}
        {% do braze_currents.stop('On Spark, set threads: 1. Two writes to one Parquet table at once can lose rows.') %}
    {% endif %}
    {% do adapter.execute('create schema if not exists ' ~ lock.without_identifier()) %}
    {% set holder = braze_currents.lock_holder() %}
    {% if holder and braze_currents.unix_now() - holder.seen_at > braze_currents.setting('lock_minutes') * 60 %}
        {% do braze_currents.unlock() %}
    {% endif %}
    {% do adapter.execute('create view if not exists ' ~ lock ~ " tblproperties ('braze.run' = '" ~ invocation_id
        ~ "', 'braze.seen_at' = '" ~ braze_currents.unix_now() ~ "') as select 1 as is_locked") %}
    {% do braze_currents.renew_lock() %}
    {% do braze_currents.recover() %}
{% endmacro %}


{# Stops a build that does not hold the lock, as one that was taken for dead no longer does. #}
{% macro renew_lock() %}
    {% set holder = braze_currents.lock_holder() %}
    {% if not holder %}
        {% do braze_currents.stop('This build has lost its lock, so it writes no more. Build again.') %}
    {% elif holder.run != invocation_id %}
        {% do braze_currents.stop('Another build is running, last seen ' ~ (braze_currents.unix_now() - holder.seen_at) // 60 ~ ' minutes ago. If it is dead, '
            ~ 'its lock ends after lock_minutes (' ~ braze_currents.setting('lock_minutes') ~ '), or at once with: dbt run-operation braze_currents.unlock') %}
    {% elif braze_currents.unix_now() - holder.seen_at > 10 %}
        {% do braze_currents.set_properties(braze_currents.ledger('lock'), {'seen_at': braze_currents.unix_now()}, 'view') %}
    {% endif %}
{% endmacro %}


{% macro spark__release_lock() %}
    {% do braze_currents.unlock() if adapter.check_schema_exists(none, braze_currents.store_relation().schema)
        and (braze_currents.lock_holder() or {}).run == invocation_id %}
{% endmacro %}


{% macro unlock() %}
    {% do adapter.execute('drop view if exists ' ~ braze_currents.ledger('lock')) %}
{% endmacro %}


{% macro lock_holder() %}
    {% set lock = braze_currents.ledger('lock') %}
    {{ return(braze_currents.properties(lock) if lock.identifier in braze_currents.table_names(none, lock.schema) else none) }}
{% endmacro %}


{% macro unix_now() %}{{ return(modules.datetime.datetime.now(modules.pytz.utc).timestamp() | int) }}{% endmacro %}
