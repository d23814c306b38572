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
    {% set hours = braze_currents.scratch('braze_new_hours', braze_currents.changed_hours(braze_currents.raw_hours(tables, run), run.loaded_files)) %}
    {% do braze_currents.warn_of_load_times(tables, hours) %}

    {% set logs = braze_currents.name_logs(relations) %}
    {% for chunk in braze_currents.type_chunks(hours) %}
        {% set landed = braze_currents.scratch('braze_landed', braze_currents.new_rows(tables, hours, chunk, logs, run)) %}
        {% do adapter.execute(store_sql) %}
        {% set listing %}
            select
                hours.file_number, {{ braze_currents.text(feed) }} as feed, hours.file_path, hours.file_version, hours.event_type,
                hours.delivered_at, coalesce(added.row_count, 0) as row_count, {{ braze_currents.as_text('null') }} as error, false as is_unreachable
            from {{ hours }} as hours
            left join (select file_number, count(*) as row_count from {{ landed }} group by file_number) as added
                on hours.file_number = added.file_number
            where hours.event_type in {{ braze_currents.text_list(chunk) }} and not hours.is_unreadable
        {% endset %}
        {% do braze_currents.insert(files, braze_currents.file_columns() | reject('==', 'build_id') | list, listing) %}
    {% endfor %}
    {{ return([feed]) }}
{% endmacro %}


{# A count and checksum of each hour of each table. #}
{% macro raw_hours(tables, run) %}
    {%- set recent = braze_currents.recent_from(run) %}
    {%- set known = braze_currents.fetch("select distinct " ~ braze_currents.list_item(braze_currents.split('file_path', "'@'"), 1) ~ ' as label from ' ~ run.loaded_files) if recent else [] %}
    {%- for table in tables %}
    {%- set is_known = table.load.column and {'label': table.label} in known %}
    {%- set keys = [braze_currents.raw_value('id', table.columns.id).text, braze_currents.raw_value('time', table.columns.time).text] %}
    select
        {{ braze_currents.text(table.label) }} as label,
        {{ table.type_sql }} as event_type,
        {{ table.event_type == 'any' }} as has_any_type,
        {{ table.load.column is not none }} as has_load_time,
        {{ dbt.date_trunc('hour', table.load.clock) }} as load_hour,
        max({{ table.load.delivered_at }}) as delivered_at,
        count(*) as row_count,
        {{ dbt.bool_or(table.load.is_misspelt) }} as has_misspelt_times,
        sum({{ braze_currents.row_hash(keys) }}) as checksum
    from {{ table.relation }} as source
    where {{ braze_currents.is_row_due(table.load, run.as_of, [run.load_from, is_known and recent] | select | max | default(none)) }}
    group by {{ '2, 5' if table.event_type == 'any' else 5 }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{#
    The hours that are new, or whose rows have changed. Where no load time of a table can be read, the fault is in their
    format, so the rows wait: stamping them would lose when they became known.
#}
{% macro changed_hours(counted, loaded_files) %}
    with hours as (
        select
            *,
            label || '@' || coalesce(substr({{ braze_currents.as_text('load_hour') }}, 1, 19), 'no load time') || case when has_any_type then '/' || event_type else '' end as file_path,
            {{ braze_currents.as_text('row_count') }} || ':' || {{ braze_currents.as_text('checksum') }} as file_version,
            has_misspelt_times and count(load_hour) over (partition by label) = 0 as is_unreadable
        from ({{ counted }}) as counted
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


{# Names the tables with new rows whose load time is of no use, and says which of them wait. #}
{% macro warn_of_load_times(tables, hours) %}
    {% for hour in braze_currents.fetch('select label, row_count, is_unreadable from ' ~ hours ~ ' where has_load_time and load_hour is null order by label') %}
        {% set column = (tables | selectattr('label', 'eq', hour.label) | first).load.name %}
        {% do braze_currents.warn_of_table(hour.label, 'has ' ~ hour.row_count ~ ' rows whose load time, ' ~ column
            ~ ', is null, unreadable, before 2010 or in the future. ' ~ (
            'No row has a usable one, so none is loaded. Convert it in a view, or name another column in currents_loaded_at_column.'
            if hour.is_unreadable else 'They count as loaded when first seen.')) %}
    {% endfor %}
{% endmacro %}


{# Groups the types with new rows as {event_type: summary}, so that small ones share a statement. #}
{% macro type_chunks(hours) %}
    {% set summaries %}
        select
            event_type, min(coalesce(load_hour, timestamp '1970-01-02 00:00:00')) as since, sum(row_count) as row_count, {{ dbt.bool_or('is_reread') }} as is_reread
        from {{ hours }}
        where not is_unreadable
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
{% macro new_rows(tables, hours, chunk, logs, run) %}
    {% set reread = chunk.values() | selectattr('is_reread') | map(attribute='event_type') | list %}
    select
        hours.file_number * 4294967296 + row_number() over (partition by hours.file_number order by raw.delivered_at) as delivery_id,
        hours.file_number,
        raw.*
    from (
        {%- for table in tables if table.event_type in chunk or table.event_type == 'any' %}
        {%- set since = chunk[table.event_type].since if table.event_type in chunk else chunk.values() | map(attribute='since') | min %}
        {%- set named = braze_currents.with_logged_names(table.columns, logs) %}
        select
            {{ braze_currents.text(table.label) }} as label,
            {{ table.type_sql }} as event_type,
            coalesce({{ dbt.date_trunc('hour', table.load.clock) }}, timestamp '1970-01-01 00:00:00') as load_hour,
            {{ table.load.delivered_at }} as delivered_at,
            {{ braze_currents.raw_fields(named.columns, table.type_sql) }}
        from {{ table.relation }} as source
        {{ named.joins }}
        where {{ braze_currents.is_row_due(table.load, run.as_of, [since, run.load_from] | select | max) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as raw
    inner join {{ hours }} as hours
        on raw.label = hours.label and raw.event_type = hours.event_type and raw.load_hour = coalesce(hours.load_hour, timestamp '1970-01-01 00:00:00')
    where hours.event_type in {{ braze_currents.text_list(chunk) }} and not hours.is_unreadable
    {%- if reread %} and not exists (
        select 1
        from {{ run.store }} as store
        where
            store.event_type in {{ braze_currents.text_list(reread) }} and store.outcome <> 'rejected' and {{ braze_currents.run_to_store().is_kept }}
            and hours.is_reread and store.event_type = hours.event_type and store.event_id = raw.id
            and (store.delivered_at = raw.delivered_at or hours.load_hour is null or not hours.has_load_time)
    )
    {%- endif %}
{% endmacro %}
