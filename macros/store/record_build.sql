{# Closes days and writes the build's record. Nothing that the build stored counts until that row is there. #}
{% macro record_build(store, build, feeds, inputs) %}
    {% set last = build.last or {} %}
    {% set new = braze_currents.count_new(store, build) %}
    {% if not last and not new.stored %}
        {% do braze_currents.stop_with_nothing_read(build, new) %}
    {% endif %}
    {% set first_date = [last.first_date, new.first_date] | select | min %}
    {% set is_redefined = braze_currents.merges_redefine_history(build, inputs) or (last and braze_currents.changed_settings(last)) %}
    {% set silent = braze_currents.silent_feed(build, feeds) %}

    {# An outage is not inactivity: unless the user set the clock, days after a silent feed's last file stay open. #}
    {% set open_from = build.as_of.date() %}
    {% if silent and not build.is_clock_given %}
        {% set open_from = [silent.last_file_at.date() + modules.datetime.timedelta(1), last.open_from] | select | max %}
        {% set open_from = [open_from, build.as_of.date()] | min %}
    {% endif %}
    {% set begins = [build.open_from, first_date] | select | max %}
    {% set closed = [(open_from - begins).days, 0] | max %}
    {% if closed %}
        {% do braze_currents.close_days(store, build, begins, open_from) %}
    {% endif %}

    {% set settings = tojson(braze_currents.shaping_settings(), sort_keys=true) %}
    {% set has_changes = closed or new.stored or new.rejected or build.restate_from or inputs.build_id == build.id
        or settings != last.settings or (last.next_event_at and last.next_event_at <= build.as_of) %}
    {% do braze_currents.append_row('builds', {
        'build_id': build.id, 'format_version': braze_currents.format_version(), 'source_kind': build.source.kind,
        'built_at': build.now, 'as_of': build.as_of, 'first_date': first_date, 'open_from': open_from,
        'restated_from': build.restate_from, 'changed_from': begins if has_changes else none,
        'rates_changed_from': inputs.rates_changed_from, 'inputs_build_id': inputs.build_id,
        'settings': settings, 'is_redefined': true if is_redefined else false,
        'next_event_at': new.next_event_at, 'stored_count': new.stored, 'late_count': new.late, 'late_from': new.late_from,
        'silent_feed': silent.feed if silent else none, 'silent_since': silent.last_file_at if silent else none,
    }) %}
    {{ return(new.files ~ ' files (' ~ new.failed ~ ' failed), ' ~ new.stored ~ ' events, ' ~ new.duplicates ~ ' duplicates, '
        ~ (new.rejected + new.flawed) ~ ' rejects, ' ~ closed ~ ' days closed; the first open day is ' ~ open_from) }}
{% endmacro %}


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


{# Whether this build applies a change of historical merges to closed days, as only a full refresh does. Any other says how to. #}
{% macro merges_redefine_history(build, inputs) %}
    {% if not build.last or inputs.build_id != build.id %}
        {{ return(false) }}
    {% endif %}
    {% set sql %}
        select cast(min(merged_at) as date) as day
        from (
            select merged_at
            from {{ braze_currents.ledger('inputs') }}
            where input = 'braze_historical_merges' and build_id in ({{ build.last.inputs_build_id }}, {{ build.id }})
            group by user_id, orphaned_by_id, merged_at
            having min(build_id) = max(build_id)
        ) as differences
    {% endset %}
    {% set day = braze_currents.fetch_one(sql).day %}
    {% set day = day and [day, build.last.first_date] | max %}
    {% set is_closed = day and day < build.open_from %}
    {% if is_closed and not flags.FULL_REFRESH %}
        {% do log('Currents warning: braze_historical_merges has changed for closed days, which stay as they are. '
            ~ 'To apply it to them, build once with restate_from: ' ~ day ~ '.', info=true) %}
    {% endif %}
    {{ return(is_closed and flags.FULL_REFRESH) }}
{% endmacro %}


{# The feed that has been silent longest, if any is past the limit. One with no file yet is judged by the others. #}
{% macro silent_feed(build, feeds) %}
    {% set latest = {} %}
    {% for row in braze_currents.fetch('select feed, max(delivered_at) as last_file_at from '
        ~ braze_currents.ledger('files') ~ ' where error is null group by feed') %}
        {% do latest.update({row.feed: row.last_file_at}) %}
    {% endfor %}
    {% set limit = build.as_of - modules.datetime.timedelta(hours=braze_currents.setting('max_feed_lag_hours')) %}
    {% set silent = [] %}
    {% for feed in feeds if build.source.kind != 'demo' %}
        {% set last_file_at = latest.get(feed) or latest.values() | max %}
        {% if last_file_at < limit %}
            {% do silent.append({'feed': feed, 'last_file_at': last_file_at}) %}
        {% endif %}
    {% endfor %}
    {{ return(silent | min(attribute='last_file_at') if silent else none) }}
{% endmacro %}


{% macro close_days(store, build, begins, open_from) %}
    {% set first, end = braze_currents.literal(begins), braze_currents.literal(open_from) %}
    {% set yesterday = build.as_of.date() - modules.datetime.timedelta(1) %}
    {% set sql %}
        select
            {{ build.id }} as build_id,
            days.day,
            {{ braze_currents.literal(build.now) }} as closed_at,
            case
                {% if build.restate_from %}when days.day < {{ braze_currents.literal(build.last.open_from) }} then 'restating'{% endif %}
                when days.day = {{ braze_currents.literal(yesterday) }} and {{ build.last is not none or begins == yesterday }} then 'live'
                else 'backfill'
            end as closed_by,
            coalesce(events.row_count, 0) as row_count,
            coalesce(events.checksum, 0) as checksum,
            {{ braze_currents.hash_probe() }} as hash_probe
        from ({{ braze_currents.day_range(first, end) }}) as days
        left join ({{ braze_currents.event_seals(store, first) }}) as events on days.day = events.day
    {% endset %}
    {% do braze_currents.append(braze_currents.ledger('days'), sql) %}
{% endmacro %}
