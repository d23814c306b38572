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
    {% set slices %}
        select row_number() over (order by delivered_at, file_path) as file_number, *
        from (
            {%- for table in tables %}
            select
                {{ braze_currents.text(feed) }} as feed,
                {{ table.slice }} as file_path,
                count(*) || ':' || sum({{ braze_currents.row_hash([table.fields.id, table.fields.time]) }}) as file_version,
                {{ braze_currents.text(table.event_type) }} as event_type,
                max({{ table.delivered_at }}) as delivered_at,
                count(*) as row_count,
                cast(null as string) as error
            from {{ table.relation }}
            where {{ table.is_due }}
            group by 2
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ) as slices
        where not exists (
            select 1 from {{ braze_currents.ledger('files') }} as loaded
            where loaded.file_path = slices.file_path and loaded.file_version = slices.file_version
        )
    {% endset %}
    {% do braze_currents.append(files, slices) %}
    {% for group in braze_currents.fetch('select event_type, min(delivered_at) as since from ' ~ files ~ ' group by event_type order by event_type') %}
        {% set rows %}
            select file_number * 4294967296 + row_number() over (partition by file_number order by delivered_at) as delivery_id, *
            from (
                {%- for table in tables if table.event_type == group.event_type %}
                select files.file_number, files.event_type, raw.*
                from (
                    select
                        {{ table.slice }} as slice,
                        {{ table.delivered_at }} as delivered_at,
                        {%- for name, value in table.fields.items() %}
                        {{ value }} as {{ name }},
                        {%- endfor %}
                        {{ braze_currents.json_object(table.rest) if table.rest else "'{}'" }} as fields
                    from {{ table.relation }}
                    where {{ table.is_due }}
                        and {{ table.delivered_at }} >= {{ braze_currents.literal(group.since.replace(minute=0, second=0, microsecond=0)) }}
                ) as raw
                inner join {{ files }} as files on raw.slice = files.file_path
                {{ 'union all' if not loop.last }}
                {%- endfor %}
            ) as new_rows
        {% endset %}
        {% do braze_currents.scratch(braze_currents.landing(), rows) %}
        {% do adapter.execute(store_sql) %}
    {% endfor %}
    {{ return([feed]) }}
{% endmacro %}


{# Each table of the source that is named after a Currents type, with the SQL that reads it. #}
{% macro raw_tables(build) %}
    {% set database, schema = build.source.database, build.source.schema %}
    {% set tables = [] %}
    {% for name, event_type in braze_currents.event_types_of(braze_currents.table_names(database, schema) | sort).items() %}
        {% do tables.append(braze_currents.raw_table(api.Relation.create(database, schema, name), event_type, build)) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{% macro raw_table(relation, event_type, build) %}
    {% set columns, types = {}, {} %}
    {% for column in adapter.get_columns_in_relation(relation) %}
        {% do columns.update({column.name | lower: braze_currents.identifier(column.name)}) %}
        {% do types.update({column.name | lower: column.dtype}) %}
    {% endfor %}

    {# In Braze's share, X_API_ID is what Avro calls x_id, and X_ID is an internal id. #}
    {% if relation.identifier.lower().endswith('_shared') or 'sf_created_at' in columns or 'db_created_at' in columns %}
        {% for name in columns | list if name.endswith('_api_id') %}
            {% do columns.update({name[:-7] ~ '_id': columns.pop(name)}) %}
        {% endfor %}
    {% endif %}

    {% set given = braze_currents.setting('currents_loaded_at_column') %}
    {% set load_columns = ([given | lower] if given else []) + [
        'sf_created_at', 'db_created_at', 'loaded_at', '_loaded_at', '_fivetran_synced', '_airbyte_extracted_at', '_sdc_batched_at',
    ] %}
    {% set load_column = load_columns | select('in', columns) | first %}
    {% if not load_column %}
        {% do braze_currents.stop(relation ~ ' has no load-time column, so there is no telling when its rows became known. Name one in currents_loaded_at_column. Looked for: '
            ~ load_columns | join(', ') ~ '.') %}
    {% endif %}
    {% set loaded_at = braze_currents.utc(columns.pop(load_column), types[load_column]) %}
    {% set as_of = braze_currents.literal(build.as_of) %}
    {# A row with no believable load time is taken as delivered now. #}
    {% set loaded_at = 'case when ' ~ loaded_at ~ " >= timestamp '2010-01-01 00:00:00' then " ~ loaded_at ~ ' end' %}
    {% set delivered_at = 'coalesce(' ~ loaded_at ~ ', ' ~ as_of ~ ')' %}

    {% set fields, rest = {}, columns.copy() %}
    {% for name, is_in_json in braze_currents.landed_fields().items() %}
        {% set value = columns.get(name, 'null') %}
        {% if name == 'time' and 'timestamp' in types.get(name, '') | lower %}
            {% set value = 'floor(' ~ braze_currents.to_micros(braze_currents.utc(value, types[name])) ~ ' / 1000000)' %}
        {% endif %}
        {% do fields.update({name: 'cast(' ~ value ~ ' as string)'}) %}
        {% do rest.pop(name, none) if not is_in_json %}
    {% endfor %}
    {{ return({
        'relation': relation, 'event_type': event_type, 'fields': fields, 'rest': rest, 'delivered_at': delivered_at,
        'slice': braze_currents.text(relation.schema ~ '.' ~ relation.identifier ~ '@')
            ~ " || coalesce(cast(date_trunc('hour', " ~ loaded_at ~ ") as string), 'no load time')",
        'is_due': delivered_at ~ ' <= ' ~ as_of ~ (' and ' ~ delivered_at ~ ' >= ' ~ braze_currents.literal(build.load_from) if build.load_from else ''),
    }) }}
{% endmacro %}
