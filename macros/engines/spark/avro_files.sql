{# Finds new Avro files and checks their framing, in SQL, so that it is the executors that open them. #}

{# A query for the unread files, numbered earliest hour first. Listing opens no file. #}
{% macro unread_files(build) %}
    {% for location in build.source.locations %}
        {% do braze_currents.file_view('braze_feed_' ~ loop.index, 'binaryFile', braze_currents.glob_escape(location), {'pathGlobFilter': '*.[aA][vV][rR][oO]'}) %}
    {% endfor %}
    {% set earliest = "timestamp '2010-01-01 00:00:00'" %}
    with listed as (
        {%- for location in build.source.locations %}
        select {{ braze_currents.text(location) }} as feed, path, length, modificationTime as modified_at from braze_feed_{{ loop.index }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),
    named as (
        select
            min(feed) as feed, path, max(length) as length, max(modified_at) as modified_at,
            regexp_replace(path, '^file:', '') as file_path,
            max(length) || ':' || unix_millis(max(modified_at)) as file_version,
            nullif(regexp_extract(path, '.*/event_type(?:=|%3[Dd])([^/]+)/'), '') as event_type,
            path rlike '/date(=|%3[Dd])[^/]*/' as has_folder,
            regexp_extract(path, '.*/date(?:=|%3[Dd])([^/]*)/') as folder
        from listed
        group by path
    ),
    timed as (
        select *, case
            when not has_folder then date_trunc('second', modified_at)
            when folder rlike '^[0-9]{4}(-[0-9]{2}){2,3}$' then try_cast(left(folder, 10) || ' ' || substr(folder || '-00', 12, 2) || ':00:00' as timestamp)
        end as hour
        from named
        left anti join (select * from {{ braze_currents.ledger('files') }} where error is null) as loaded using (file_path, file_version)
    )
    select
        row_number() over (order by hour, path) as file_number, feed, path, file_path, file_version, event_type,
        case when hour >= {{ earliest }} then hour end as delivered_at,
        case
            when length > 536870912 then 'larger than the limit of 512 MiB'
            when hour >= {{ earliest }} then null
            when has_folder then 'its date= folder is not an hour since 2010, written YYYY-MM-DD-HH'
            else 'it has no date= folder, and its modification time is before 2010'
        end as error
    from timed
    where hour is null or hour < {{ earliest }}
        or hour between {{ braze_currents.literal(build.load_from) if build.load_from else earliest }} and {{ braze_currents.literal(build.as_of) }}
{% endmacro %}


{#
    A query for each file's schema, and the number of rows that it declares. An Avro file ends each of its header and
    blocks with the same 16 bytes, and a block starts with its row count and size. Latin-1 makes each byte a character.
#}
{% macro file_headers(view) %}
    {% set number = '[\\\\x80-\\\\xff]*[\\\\x00-\\\\x7f]' %}
    with texts as (select path, input_file_name() as uri, decode(content, 'ISO-8859-1') as text, hex(substr(content, -16)) as marker from {{ view }}),
    pieces as (
        select path, uri, startswith(text, 'Obj' || chr(1)) as is_avro, split(text, regexp_replace(marker, '(..)', '\\\\x$1')) as pieces
        from texts
    ),
    headers as (
        select
            path, uri, is_avro,
            regexp_extract(pieces[0], '(?s)\\x16avro\\.schema({{ number }})') as schema_size,
            regexp_extract(pieces[0], '(?s)\\x16avro\\.schema{{ number }}(.*)') as from_schema,
            transform(slice(pieces, 2, greatest(size(pieces) - 2, 0)), block -> named_struct(
                'count', regexp_extract(block, '^({{ number }})'), 'size', regexp_extract(block, '^{{ number }}({{ number }})'), 'length', length(block)
            )) as blocks
        from pieces
    )
    select
        path, uri,
        decode(encode(left(from_schema, {{ braze_currents.avro_long('schema_size') }}), 'ISO-8859-1'), 'UTF-8') as avro_schema,
        aggregate(blocks, 0L, (total, block) -> total + {{ braze_currents.avro_long('block.count') }}) as row_count,
        case
            when not is_avro then 'not an Avro file: it does not start with Avro\'s marker'
            when exists(blocks, block -> block.length <> length(block.count || block.size) + {{ braze_currents.avro_long('block.size') }})
                or (size(blocks) = 0 and not substr(from_schema, {{ braze_currents.avro_long('schema_size') }} + 1) rlike '(?s)^(\\x14avro\\.codec.[a-z0-9]+)?\\x00$')
                then 'truncated or damaged: its blocks do not add up'
        end as error
    from headers
{% endmacro %}


{# A non-negative number from its zigzag bytes. #}
{% macro avro_long(bytes) -%}
    shiftright(aggregate(split(reverse({{ bytes }}), ''), 0L, (high, byte) -> high * 128 + ascii(byte) % 128), 1)
{%- endmacro %}


{% macro file_view(name, format, glob, options={}, columns=none) %}
    {% set sql %}
        create or replace temporary view {{ name }} {{ '(' ~ columns | join(', ') ~ ')' if columns }} using {{ format }} options (
            {%- for option, value in options.items() %}{{ option }} {{ braze_currents.text(value) }}, {% endfor -%}
            recursiveFileLookup true, path {{ braze_currents.text(glob) }}
        )
    {% endset %}
    {% do adapter.execute(sql) %}
{% endmacro %}


{% macro glob_escape(path) %}{{ return(modules.re.sub('([][{}*?,\\\\])', '\\\\\\1', path)) }}{% endmacro %}


{# A pattern for exactly these files, all under one root, so that no other is listed or read. #}
{% macro glob_of(root, paths) %}
    {% set names = [] %}
    {% for path in paths %}
        {% do names.append(braze_currents.glob_escape(path[root | length:])) %}
    {% endfor %}
    {{ return(root ~ '{' ~ names | join(',') ~ '}') }}
{% endmacro %}
