{# Refuses a first load that holds no event, or whose stray old file would close years of empty days for good. #}
{% macro check_first_load(run) %}
    {% if not braze_currents.fetch('select 1 as found from ' ~ run.store ~ " where outcome = 'stored' limit 1") %}
        {% do braze_currents.stop_with_nothing_read(run) %}
    {% endif %}
    {% set sql %}
        with days as (
            select cast(delivered_at as date) as day, min(file_path) as file_path
            from {{ run.loaded_files }}
            where row_count > 0
            group by 1
        ),
        paired as (
            select *, lead(day) over (order by day) as next_day, lead(file_path) over (order by day) as next_path from days
        )
        select * from paired where {{ braze_currents.days_between('day', 'next_day') }} > 61 order by day desc limit 1
    {% endset %}
    {% set gap = none if run.first_day else braze_currents.fetch_one(sql) %}
    {% if gap %}
        {% do braze_currents.stop(((gap.next_day - gap.day).days - 1) ~ ' days with no file lie between ' ~ gap.file_path ~ ' and ' ~ gap.next_path
            ~ ', and would be closed for good. Nothing was stored. Say where the record starts: with first_day: ' ~ gap.next_day
            ~ ', earlier files are stamped on that day. If the gap is real, set first_day to the day of your first file.') %}
    {% endif %}
{% endmacro %}


{% macro stop_with_nothing_read(run) %}
    {% set read = braze_currents.fetch_one("select count(file_path) as files, count(error) as failed, sum(row_count) as row_count,
        min(file_path || ' is ' || error) as failure from " ~ run.loaded_files) %}
    {% set where = run.source.locations | join(', ') if run.source.kind == 'avro' else 'the schema ' ~ run.source.schema %}
    {% if read.failure %}
        {% set cause = read.failed ~ ' of ' ~ read.files ~ ' files failed. ' ~ read.failure %}
    {% elif read.files %}
        {% set cause = 'None of its ' ~ read.row_count ~ ' rows has both an id and a usable time' %}
    {% else %}
        {% set cause = 'It has no ' ~ ('.avro file' if run.source.kind == 'avro' else 'row in a table named after a Currents type')
            ~ (' from load_from (' ~ run.load_from ~ ')' if run.load_from else '') ~ ' up to ' ~ run.as_of ~ ' UTC' %}
    {% endif %}
    {% do braze_currents.stop('No event could be read from ' ~ where ~ '. ' ~ cause ~ '. Nothing was stored.') %}
{% endmacro %}
