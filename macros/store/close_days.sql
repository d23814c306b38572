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
