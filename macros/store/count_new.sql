{% macro count_new(store, build) %}
    {% set mine = 'build_id = ' ~ build.id %}
    {% set late = "outcome = 'stored' and delivered_at < create_timestamp - interval 1 day" %}
    {% set as_of = braze_currents.literal(build.as_of) %}
    {% set open_from = braze_currents.literal(build.open_from or braze_currents.earliest_date()) %}
    {% set sql %}
        select *
        from (
            select
                count(case when outcome = 'stored' then 1 end) as stored,
                count(case when outcome = 'duplicate' then 1 end) as duplicates,
                count(case when outcome = 'rejected' then 1 end) as rejected,
                count(case when outcome = 'stored' then problem end) as flawed,
                count(case when {{ late }} then 1 end) as late,
                cast(min(case when {{ late }} then delivered_at end) as date) as late_from
            from {{ store }}
            where {{ mine }}
        ) as deliveries
        cross join (
            select
                cast(min(create_timestamp) as date) as first_date,
                min(case when event_timestamp > {{ as_of }} then event_timestamp end) as next_event_at
            from {{ store }}
            where outcome = 'stored' and known_at >= {{ open_from }} and create_timestamp >= {{ open_from }}
        ) as open_days
        cross join (
            select count(*) as files, count(error) as failed, min(file_path || ' is ' || error) as failure
            from {{ braze_currents.ledger('files') }}
            where {{ mine }}
        ) as files
    {% endset %}
    {% set new = braze_currents.fetch_one(sql) %}
    {# A future-dated event from a closed day is still to come. #}
    {% set earlier = build.last.next_event_at if build.last else none %}
    {% if earlier and earlier <= build.as_of %}
        {% set earlier = braze_currents.fetch_one('select min(known_at) as known_at from ' ~ store
            ~ " where outcome = 'stored' and known_at > " ~ as_of).known_at %}
    {% endif %}
    {% do new.update({'next_event_at': [earlier, new.next_event_at] | select | min | default(none)}) %}
    {{ return(new) }}
{% endmacro %}


{% macro stop_with_nothing_read(build, new) %}
    {% set where = build.source.locations | join(', ') if build.source.kind == 'avro' else 'the schema ' ~ build.source.schema %}
    {% if new.failure %}
        {% set cause = new.failed ~ ' of ' ~ new.files ~ ' files failed. ' ~ new.failure %}
    {% elif new.files %}
        {% set cause = 'None of its ' ~ new.rejected ~ ' rows has both an id and a usable time' %}
    {% else %}
        {% set cause = 'It has no ' ~ ('.avro file' if build.source.kind == 'avro' else 'row in a table named after a Currents type')
            ~ (' from load_from (' ~ build.load_from ~ ')' if build.load_from else '') ~ ' up to ' ~ build.as_of ~ ' UTC' %}
    {% endif %}
    {% do braze_currents.stop('No event could be read from ' ~ where ~ '. ' ~ cause ~ '. Nothing was stored.') %}
{% endmacro %}
