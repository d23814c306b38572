{#
    The event store. It only ever adds what is new, so --full-refresh loses nothing. The source lands new deliveries in
    `braze_landed` a chunk at a time, and the model's SQL runs for each. The files read are noted in stg_braze_files.
#}
{% materialization braze_store, default %}
    {% set store = this.incorporate(type='table') %}
    {% set work = braze_currents.start_table(store, braze_currents.no_rows(braze_currents.store_columns())) %}
    {% if work.is_due %}
        {% set loaded_files = braze_currents.files_log() %}
        {% set run = dict(
            work, store=store, loaded_files=loaded_files, source=braze_currents.chosen_source(), load_from=braze_currents.time_setting('load_from'),
            is_first=not braze_currents.fetch('select 1 as found from ' ~ loaded_files ~ ' limit 1'),
        ) %}
        {# The same run can be loaded again, by `dbt retry` or by selecting this model alone. #}
        {% if not braze_currents.fetch('select 1 as found from ' ~ loaded_files ~ ' where build_id = ' ~ work.build_id ~ ' limit 1') %}
            {% set columns = braze_currents.file_columns() | reject('==', 'build_id') | list %}
            {% set files = braze_currents.scratch('braze_new_files', 'select ' ~ columns | join(', ') ~ ' from ' ~ loaded_files ~ ' limit 0') %}
            {% set store_sql = braze_currents.insert_sql(store, work.columns, sql) %}
            {% do braze_currents.start_storing(run) %}

            {% if run.source.kind == 'avro' and braze_currents.uses_inbox() %}
                {% set feeds = braze_currents.land_inbox(run, store_sql, files) %}
            {% elif run.source.kind == 'avro' %}
                {# dbt lets only a materialization's own body run Python. #}
                {% call statement('python', language='python') %}{{ braze_currents.land_avro(run, store_sql, files) }}{% endcall %}
                {% set feeds = braze_currents.loader_reply() %}
            {% else %}
                {% set types = braze_currents.fetch('select event_type from ' ~ braze_currents.readable_relation('stg_braze_event_types')) %}
                {% set feeds = braze_currents.land_tables(dict(run, event_types=types | map(attribute='event_type') | list), store_sql, files) %}
            {% endif %}

            {% for feed in feeds %}
                {% do braze_currents.insert(files, columns, braze_currents.one_row(braze_currents.file_columns(), {'feed': feed, 'row_count': 0})) %}
            {% endfor %}
            {% set all_files = '(select * from ' ~ files ~ ' union all select ' ~ columns | join(', ') ~ ' from ' ~ loaded_files ~ ') as files' %}
            {% do braze_currents.check_first_load(dict(run, loaded_files=all_files)) if run.is_first or run.open_from == braze_currents.earliest_date() %}
            {% do braze_currents.finish_storing(run) %}
            {% do braze_currents.insert(loaded_files, ['build_id'] + columns, 'select ' ~ work.build_id ~ ' as build_id, * from ' ~ files) %}
            {% do braze_currents.analyze(loaded_files) %}
        {% endif %}
        {% do braze_currents.clear_inbox(loaded_files) if run.source.kind == 'avro' and braze_currents.uses_inbox() %}
        {% if work.earlier_definition and work.is_edited %}
            {% do log('Currents warning: the SQL that stores events has changed. Events that are already stored stay as they are.', info=true) %}
        {% endif %}
    {% endif %}
    {{ return(braze_currents.finish_table(store, work)) }}
{% endmaterialization %}


{# This target's stg_braze_files. A store that is built under --defer gets an empty one, never production's. #}
{% macro files_log() %}
    {% set loaded_files = braze_currents.own_relation('stg_braze_files') %}
    {% set found = load_cached_relation(loaded_files) %}
    {% if not found %}
        {% do braze_currents.create_plain_table(loaded_files, braze_currents.no_rows(braze_currents.file_columns())) %}
    {% elif found.is_view %}
        {% do braze_currents.take_over_clone(found, loaded_files) %}
    {% endif %}
    {% do adapter.cache_added(loaded_files) %}
    {{ return(loaded_files) }}
{% endmacro %}
