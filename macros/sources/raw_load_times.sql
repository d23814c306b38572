{# The columns that can say when a row was loaded, best first. #}
{% macro load_time_names() %}
    {% set given = braze_currents.setting('currents_loaded_at_column') %}
    {{ return(([given | lower] if given else []) + [
        'sf_created_at', 'db_created_at', 'loaded_at', '_loaded_at', '_fivetran_synced', '_airbyte_extracted_at', '_sdc_batched_at',
    ]) }}
{% endmacro %}


{#
    When a table's rows became known, as SQL. `clock` sorts them into hours: it is the load time, or the event's own time
    in a table that has none, and null where it cannot be believed. `column` is none in such a table.
#}
{% macro raw_load_time(table, run) %}
    {% set text_types = ('varchar', 'char', 'string', 'text') %}
    {# As text, `date` is the hour in Braze's folder names. #}
    {% set folder = ['date'] if 'date' in table.columns and table.columns.date.type.startswith(text_types) else [] %}
    {% set name = (braze_currents.load_time_names() + folder) | select('in', table.columns) | first %}
    {% set column = table.columns[name] if name else none %}
    {% set as_of = braze_currents.literal(run.as_of) %}
    {% if column and column.type.startswith(text_types + ('date', 'timestamp')) %}
        {% set loaded_at = braze_currents.as_utc(column.sql, column.type) %}
        {% set tomorrow = run_started_at.replace(tzinfo=none) + modules.datetime.timedelta(days=1) %}
        {% set clock = 'case when ' ~ loaded_at ~ " between timestamp '2010-01-01 00:00:00' and " ~ braze_currents.literal(tomorrow) ~ ' then ' ~ loaded_at ~ ' end' %}
        {{ return({
            'name': name, 'column': column, 'clock': clock, 'delivered_at': 'coalesce(' ~ clock ~ ', ' ~ as_of ~ ')',
            'is_misspelt': loaded_at ~ ' is null and ' ~ column.sql ~ " <> ''" if column.type.startswith(text_types) else 'false',
        }) }}
    {% elif column %}
        {% do braze_currents.stop('The load time of ' ~ table.label ~ ', ' ~ name ~ ', is of type ' ~ column.type
            ~ '. Name a timestamp in currents_loaded_at_column, or convert it in a view.') %}
    {% endif %}
    {% set seconds = braze_currents.event_seconds(table.columns) %}
    {% set clock = 'case when ' ~ seconds ~ ' between 1262304000 and 7258118400 then ' ~ braze_currents.from_micros('floor(' ~ seconds ~ ') * 1000000') ~ ' end' %}
    {% set first_seen = 'case when ' ~ clock ~ ' < ' ~ as_of ~ ' then ' ~ clock ~ ' else ' ~ as_of ~ ' end' if run.is_first else as_of %}
    {{ return({'name': none, 'column': none, 'clock': clock, 'delivered_at': first_seen, 'is_misspelt': 'false'}) }}
{% endmacro %}


{% macro event_seconds(columns) %}
    {{ return(braze_currents.try_cast(braze_currents.raw_value('time', columns.time).text, braze_currents.type_double())) }}
{% endmacro %}


{# The rows that this build may take: loaded by `as_of`, and from `since` on if that is given. Rows with no clock always are. #}
{% macro is_row_due(load, as_of, since) -%}
    {{ load.delivered_at }} <= {{ braze_currents.literal(as_of) }}
    {%- if since %}
    and coalesce({{ load.clock }} >= {{ braze_currents.literal(since) }}, true)
    {%- if load.column and (load.name == 'date' or load.column.type.startswith(('timestamp', 'date'))) %}
    {#- An index or a partition can serve a test of the bare column. A day's margin covers any zone. #}
    and (
        {{ load.column.sql }} >= '{{ since.date() - modules.datetime.timedelta(days=1) }}'
        or {{ load.column.sql }} < '2010-01-02' or {{ load.column.sql }} is null
    )
    {%- endif %}
    {%- endif %}
{%- endmacro %}


{# A misspelt currents_loaded_at_column must not pass for tables that have no load time. #}
{% macro check_load_columns(tables, run) %}
    {% set given = braze_currents.setting('currents_loaded_at_column') %}
    {% set untimed = tables | rejectattr('load.column') | map(attribute='label') | join(', ') %}
    {% if untimed and given and given | lower not in tables | map(attribute='load.name') %}
        {% do braze_currents.stop('currents_loaded_at_column is ' ~ given ~ ', but no table has a time by that name. These have no load time: ' ~ untimed ~ '.') %}
    {% elif untimed and run.is_first %}
        {% do log('Currents warning: these tables have no load time, so this first build goes by `time` and their past days cannot show lateness: '
            ~ untimed ~ '. From now on, their rows count as loaded when first seen.', info=true) %}
    {% endif %}
{% endmacro %}


{#
    The time from which this build looks for changes in the tables that it has read before, or none for all of history.
    A large warehouse looks back 14 days from its first open day, and at everything in one build of seven.
#}
{% macro recent_from(run) %}
    {% set builds = not run.is_first and braze_currents.built_relation(graph.nodes['model.braze_currents.stg_braze_builds']) %}
    {% set is_whole = not builds or run.build_id % 7 == 0 or run.restate_from or flags.FULL_REFRESH or braze_currents.setting('audit_history')
        or braze_currents.fetch_one('select coalesce(sum(stored_count), 0) as events from ' ~ builds).events < braze_currents.setting('braze_small_events') %}
    {{ return(none if is_whole else modules.datetime.datetime.combine(run.open_from - modules.datetime.timedelta(14), modules.datetime.time())) }}
{% endmacro %}
