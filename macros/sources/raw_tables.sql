{# The temporary relation in which a source lands the rows that are being stored. #}
{% macro landing() %}{{ return('braze_landed') }}{% endmacro %}


{#
    Stores what is new in raw tables. Each load hour of a table is treated as a file, whose version is a checksum of
    its ids, so a row that commits late under an old load time makes its hour be read again. Returns the feed's name.
#}
{% macro land_tables(build, store_sql, files) %}
    {% set feed = [build.source.database, build.source.schema] | select | join('.') %}
    {% set tables = braze_currents.raw_tables(build) %}
    {% if not tables %}
        {{ return([feed]) }}
    {% endif %}
    {% set slices = braze_currents.scratch('braze_slices', braze_currents.changed_slices(tables)) %}
    {% for chunk in braze_currents.slice_chunks(slices) %}
        {% set landed = braze_currents.scratch(braze_currents.landing(), braze_currents.slice_rows(tables, slices, chunk)) %}
        {% do adapter.execute(store_sql) %}
        {% set listing %}
            select
                slices.file_number, {{ braze_currents.text(feed) }} as feed, file_path, file_version, event_type, delivered_at,
                coalesce(added.row_count, 0) as row_count, cast(null as string) as error
            from {{ slices }} as slices
            left join (select file_number, count(*) as row_count from {{ landed }} group by file_number) as added
                on slices.file_number = added.file_number
            where event_type in ('{{ chunk | join("', '") }}')
        {% endset %}
        {% do braze_currents.append(files, listing) %}
    {% endfor %}
    {{ return([feed]) }}
{% endmacro %}


{# A query for the load hours that are new, or whose rows have changed. #}
{% macro changed_slices(tables) %}
    {% set ledger = braze_currents.ledger('files') %}
    select
        row_number() over (order by delivered_at, file_path) as file_number,
        *,
        file_path in (select file_path from {{ ledger }}) as is_reread
    from (
        {%- for table in tables %}
        select
            {{ table.slice }} as file_path,
            count(*) || ':' || sum({{ braze_currents.row_hash([table.fields.id, table.fields.time]) }}) as file_version,
            {{ braze_currents.text(table.event_type) }} as event_type,
            min({{ table.delivered_at }}) as since,
            max({{ table.delivered_at }}) as delivered_at,
            count(*) as row_count
        from {{ table.relation }}
        where {{ table.is_due }}
        group by 1
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as slices
    where not exists (
        select 1 from {{ ledger }} as loaded
        where loaded.file_path = slices.file_path and loaded.file_version = slices.file_version
    )
{% endmacro %}


{# Groups the types with new rows as {event_type: summary}, so that small ones share a statement. #}
{% macro slice_chunks(slices) %}
    {% set chunks = [] %}
    {% for type in braze_currents.fetch('select event_type, min(since) as since, sum(row_count) as row_count, bool_or(is_reread) as is_reread from '
        ~ slices ~ ' group by event_type order by event_type') %}
        {% do chunks.append({}) if not chunks or chunks[-1].values() | sum(attribute='row_count') + type.row_count > 1000000 %}
        {% do chunks[-1].update({type.event_type: type}) %}
    {% endfor %}
    {{ return(chunks) }}
{% endmacro %}


{# A query for the rows of a chunk's slices, less those that an earlier reading of the same hour took. #}
{% macro slice_rows(tables, slices, chunk) %}
    {% set reread = chunk.values() | selectattr('is_reread') | map(attribute='event_type') | list %}
    select
        slices.file_number * 4294967296 + row_number() over (partition by slices.file_number order by raw.delivered_at) as delivery_id,
        slices.file_number,
        slices.event_type,
        raw.*
    from (
        {%- for table in tables if table.event_type in chunk %}
        select
            {{ table.slice }} as slice,
            {{ table.delivered_at }} as delivered_at,
            {%- for name, value in table.fields.items() %}
            {{ value }} as {{ name }},
            {%- endfor %}
            {{ braze_currents.json_object(table.rest) if table.rest else "'{}'" }} as fields
        from {{ table.relation }}
        where {{ table.is_due }} and {{ table.delivered_at }} >= {{ braze_currents.literal(chunk[table.event_type].since) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as raw
    inner join {{ slices }} as slices on raw.slice = slices.file_path
    {%- if reread %}
    where not exists (
        select 1
        from {{ braze_currents.store_relation() }} as store
        inner join {{ braze_currents.ledger('files') }} as files on store.build_id = files.build_id and store.file_number = files.file_number
        where store.event_type in ('{{ reread | join("', '") }}') and store.outcome <> 'rejected'
            and files.file_path in (select file_path from {{ slices }})
            and files.file_path = raw.slice and store.event_id = raw.id
            and (store.delivered_at = raw.delivered_at or raw.slice like '%@no load time')
    )
    {%- endif %}
{% endmacro %}
