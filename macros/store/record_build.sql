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
