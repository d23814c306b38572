{#
    Stores what is new in raw tables, and returns the feed's name. Each load hour of a table is treated as a file whose
    version is a checksum of its ids, so a row that commits late under an old load time makes its hour be read again.
#}
{% macro land_tables(run, store_sql, files) %}
    {% set feed = [run.source.database, run.source.schema] | select | join('.') %}
    {% set relations = braze_currents.raw_relations(run.source) %}
    {% set tables = braze_currents.raw_tables(relations, run) %}
    {% if not tables %}
        {{ return([feed]) }}
    {% endif %}
    {% for table in tables %}
        {% do table.update(load=braze_currents.raw_load_time(table, run)) %}
    {% endfor %}
    {% do braze_currents.check_load_columns(tables, run) %}
    {% do braze_currents.scratch('braze_hours', braze_currents.raw_hours(tables, run)) %}
    {% do braze_currents.scratch('braze_new_hours', braze_currents.changed_hours(run.loaded_files)) %}
    {% do braze_currents.warn_of_load_times(tables) %}

    {% set logs = braze_currents.name_logs(relations) %}
    {% for chunk in braze_currents.type_chunks() %}
        {% do braze_currents.scratch('braze_landed', braze_currents.new_rows(tables, chunk, logs, run)) %}
        {% do adapter.execute(store_sql) %}
        {% set listing %}
            select
                hours.file_number, {{ braze_currents.text(feed) }} as feed, hours.file_path, hours.file_version, hours.event_type,
                hours.delivered_at, coalesce(added.row_count, 0) as row_count, false as is_unreachable
            from braze_new_hours as hours
            left join (select file_number, count(*) as row_count from braze_landed group by file_number) as added
                on hours.file_number = added.file_number
            where hours.event_type in ({{ braze_currents.quoted_types(chunk) }})
        {% endset %}
        {% do braze_currents.insert(files, ['file_number', 'feed', 'file_path', 'file_version', 'event_type', 'delivered_at', 'row_count', 'is_unreachable'], listing) %}
    {% endfor %}
    {{ return([feed]) }}
{% endmacro %}


{# A count and checksum of each hour of each table. This is the one scan of all history. #}
{% macro raw_hours(tables, run) %}
    {%- for table in tables %}
    {%- set keys = [braze_currents.raw_value('id', table.columns.id).text, braze_currents.raw_value('time', table.columns.time).text] %}
    select
        {{ braze_currents.text(table.label) }} as label,
        {{ braze_currents.text(table.event_type) }} as event_type,
        {{ table.load.column is not none }} as has_load_time,
        date_trunc('hour', {{ table.load.clock }}) as load_hour,
        max({{ table.load.delivered_at }}) as delivered_at,
        count(*) as row_count,
        {{ dbt.bool_or(table.load.is_misspelt) }} as has_misspelt_times,
        sum({{ braze_currents.row_hash(keys) }}) as checksum
    from {{ table.relation }} as source
    where {{ braze_currents.is_row_due(table.load, run.as_of, run.load_from) }}
    group by 4
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{#
    The hours that are new, or whose rows have changed. Where no load time of a table can be read, the fault is in their
    format, so the rows wait: stamping them would lose when they became known.
#}
{% macro changed_hours(loaded_files) %}
    with hours as (
        select
            *,
            label || '@' || coalesce(cast(load_hour as {{ dbt.type_string() }}), 'no load time') as file_path,
            row_count || ':' || checksum as file_version,
            has_misspelt_times and count(load_hour) over (partition by label) = 0 as is_unreadable
        from braze_hours
    )

    select
        hours.*,
        row_number() over (order by hours.delivered_at, hours.file_path) as file_number,
        earlier.file_path is not null as is_reread
    from hours
    left join (select distinct file_path from {{ loaded_files }}) as earlier on hours.file_path = earlier.file_path
    where not exists (
        select 1 from {{ loaded_files }} as loaded
        where loaded.file_path = hours.file_path and loaded.file_version = hours.file_version
    )
{% endmacro %}


{# Names the tables with new rows whose load time is of no use, and holds back the unreadable ones. #}
{% macro warn_of_load_times(tables) %}
    {% for hour in braze_currents.fetch('select label, row_count, is_unreadable from braze_new_hours where has_load_time and load_hour is null order by label') %}
        {% set column = (tables | selectattr('label', 'eq', hour.label) | first).load.name %}
        {% do braze_currents.warn_of_table(hour.label, 'has ' ~ hour.row_count ~ ' rows whose load time, ' ~ column
            ~ ', is null, unreadable, before 2010 or in the future. ' ~ (
            'No row has a usable one, so none is loaded. Convert it in a view, or name another column in currents_loaded_at_column.'
            if hour.is_unreadable else 'They count as loaded when first seen.')) %}
    {% endfor %}
    {% do adapter.execute('delete from braze_new_hours where is_unreadable') %}
{% endmacro %}


{# Groups the types with new rows as {event_type: summary}, so that small ones share a statement. #}
{% macro type_chunks() %}
    {% set summaries %}
        select event_type, min(load_hour) as since, sum(row_count) as row_count, {{ dbt.bool_or('is_reread') }} as is_reread
        from braze_new_hours
        group by event_type
        order by event_type
    {% endset %}
    {% set chunks = [] %}
    {% for type in braze_currents.fetch(summaries) %}
        {% do chunks.append({}) if not chunks or chunks[-1].values() | sum(attribute='row_count') + type.row_count > 1000000 %}
        {% do chunks[-1].update({type.event_type: type}) %}
    {% endfor %}
    {{ return(chunks) }}
{% endmacro %}


{# The rows of a chunk's hours, less those that an earlier reading took. Rejected rows are judged afresh. #}
{% macro new_rows(tables, chunk, logs, run) %}
    {% set reread = chunk.values() | selectattr('is_reread') | map(attribute='event_type') | list %}
    select
        hours.file_number * 4294967296 + row_number() over (partition by hours.file_number order by raw.delivered_at) as delivery_id,
        hours.file_number,
        hours.event_type,
        raw.*
    from (
        {%- for table in tables if table.event_type in chunk %}
        {%- set named = braze_currents.with_logged_names(table.columns, logs) %}
        select
            {{ braze_currents.text(table.label) }} as label,
            coalesce(date_trunc('hour', {{ table.load.clock }}), timestamp '1970-01-01 00:00:00') as load_hour,
            {{ table.load.delivered_at }} as delivered_at,
            {{ braze_currents.raw_fields(named.columns, table.event_type) }}
        from {{ table.relation }} as source
        {{ named.joins }}
        where {{ braze_currents.is_row_due(table.load, run.as_of, [chunk[table.event_type].since or run.as_of, run.load_from] | select | max) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as raw
    inner join braze_new_hours as hours
        on raw.label = hours.label and raw.load_hour = coalesce(hours.load_hour, timestamp '1970-01-01 00:00:00')
    {%- if reread %}
    where not exists (
        select 1
        from {{ run.store }} as store
        where
            store.event_type in ({{ braze_currents.quoted_types(reread) }}) and store.outcome <> 'rejected'
            and hours.is_reread and store.event_type = hours.event_type and store.event_id = raw.id
            and (store.delivered_at = raw.delivered_at or hours.load_hour is null or not hours.has_load_time)
    )
    {%- endif %}
{% endmacro %}


{% macro quoted_types(values) -%}
    {% for value in values %}{{ braze_currents.text(value) }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}
