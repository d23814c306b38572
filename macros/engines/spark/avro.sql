{# Stores the rows of new Avro files. The executors read them; only their paths and distinct schemas reach the driver. #}
{% macro spark__land_avro(build, store_sql, files) %}
    {% set unread = braze_currents.scratch('braze_unread', braze_currents.unread_files(build)) %}
    {% set count = braze_currents.fetch_one('select count(*) as files from ' ~ unread).files %}
    {% set chunk_files = 50000 %}
    {% for first in range(1, count + 1, chunk_files) %}
        {% do braze_currents.renew_lock() %}
        {% set chunk = '(select * from ' ~ unread ~ ' where file_number between ' ~ first ~ ' and ' ~ (first + chunk_files - 1) ~ ')' %}
        {% do braze_currents.land_avro_chunk(chunk, store_sql, files) %}
    {% endfor %}
    {{ return({'value': build.source.locations}) }}
{% endmacro %}


{% macro land_avro_chunk(chunk, store_sql, files) %}
    {% set headers = [] %}
    {% for root, glob in braze_currents.globs(chunk ~ ' as chunk where error is null').items() %}
        {% do braze_currents.file_view('braze_bytes_' ~ loop.index, 'binaryFile', glob, {'ignoreCorruptFiles': true, 'ignoreMissingFiles': true}) %}
        {% do headers.append('select * from (' ~ braze_currents.file_headers('braze_bytes_' ~ loop.index) ~ ') as headers') %}
    {% endfor %}
    {% set sql %}
        select
            chunk.* except (error), uri, row_count, avro_schema, md5(avro_schema) as schema_id,
            coalesce(chunk.error, headers.error, case when uri is null then 'empty, or cannot be opened' end) as error
        from {{ chunk }} as chunk
        left join ({{ headers | join(' union all ')
            or braze_currents.no_rows({'path': 'string', 'uri': 'string', 'avro_schema': 'string', 'row_count': 'bigint', 'error': 'string'}) }}
        ) as headers on chunk.path = headers.path
    {% endset %}
    {% set opened = braze_currents.scratch('braze_opened', sql) %}
    {% set schemas = braze_currents.fetch('select distinct schema_id, avro_schema from ' ~ opened ~ ' where error is null order by schema_id') %}
    {% set decoded = braze_currents.scratch('braze_decoded', braze_currents.decoded_rows(opened, braze_currents.avro_shapes(schemas))) %}

    {# Spark gives up on a damaged file without a word, so one with fewer rows than it declares has failed. #}
    {% set sql %}
        select
            file_number, feed, file_path, file_version, coalesce(opened.event_type, schemas.event_type) as event_type, delivered_at,
            coalesce(opened.error, schemas.error, case when row_count <> coalesce(found, 0) then 'damaged: its rows do not match its schema' end) as error,
            found, uri
        from {{ opened }} as opened
        left join (select uri, count(*) as found from {{ decoded }} group by uri) as counts using (uri)
        left join values
            {%- for schema in schemas %}
            ('{{ schema.schema_id }}', {{ braze_currents.literal(schema.get('event_type')) }}, {{ braze_currents.literal(schema.get('error')) }}),
            {%- endfor %}
            ('', '', '') as schemas (schema_id, event_type, error) using (schema_id)
    {% endset %}
    {% set judged = braze_currents.scratch('braze_judged', sql) %}
    {% do braze_currents.append(files, 'select * except (found, uri), case when error is null then coalesce(found, 0) else 0 end as row_count from ' ~ judged) %}
    {% set landing %}
        select
            file_number, event_type, delivered_at,
            file_number * 4294967296 + row_number() over (partition by file_number order by block_start, position) as delivery_id,
            decoded.* except (uri, block_start, position)
        from {{ decoded }} as decoded
        inner join {{ judged }} as judged on decoded.uri = judged.uri and judged.error is null
    {% endset %}
    {% do braze_currents.scratch(braze_currents.landing(), landing) %}
    {% do adapter.execute(store_sql) %}
{% endmacro %}


{# A query for the rows of the opened files: the named fields as text, and the rest as JSON. #}
{% macro decoded_rows(opened, shapes) %}
    {% set named = braze_currents.landed_fields() %}
    {% set queries = [braze_currents.no_rows(dict(
        {'uri': 'string', 'block_start': 'bigint', 'position': 'bigint'}, **{}.fromkeys(named | list + ['fields'], 'string')
    ))] %}
    {% for shape in shapes %}
        {% set columns, rest = [], {} %}
        {% for name, type in shape.fields.items() %}
            {% do columns.append(braze_currents.identifier(name) ~ ' ' ~ type) %}
            {% do rest.update({name: braze_currents.avro_value(braze_currents.identifier(name), type, 'json')}) if named.get(name, true) %}
        {% endfor %}
        {% for glob in braze_currents.globs(opened ~ " where error is null and schema_id in ('" ~ shape.schemas | join("', '") ~ "')").values() %}
            {% set view = 'braze_avro_' ~ queries | length %}
            {% do braze_currents.file_view(view, 'org.apache.spark.sql.avro.AvroFileFormat', glob, {'ignoreCorruptFiles': true}, columns) %}
            {% set query %}
                select
                    input_file_name(), input_file_block_start(), monotonically_increasing_id(),
                    {%- for name in named %}
                    {{ braze_currents.avro_value(braze_currents.identifier(name), shape.fields[name], 'text') if name in shape.fields else 'null' }},
                    {%- endfor %}
                    {{ braze_currents.json_object(rest) if rest else "'{}'" }}
                from {{ view }}
            {% endset %}
            {% do queries.append(query) %}
        {% endfor %}
    {% endfor %}
    {{ return('(' ~ queries | join(')\nunion all\n(') ~ ')') }}
{% endmacro %}


{# The paths of a list of files, as one pattern for each file system or bucket. #}
{% macro globs(files) %}
    {% set paths, globs = {}, {} %}
    {% for row in braze_currents.fetch('select path from ' ~ files) %}
        {% do paths.setdefault(modules.re.match('[^/]*(//[^/]*)?/', row.path)[0], []).append(row.path) %}
    {% endfor %}
    {% for root in paths %}
        {% do globs.update({root: braze_currents.glob_of(root, paths[root])}) %}
    {% endfor %}
    {{ return(globs) }}
{% endmacro %}
