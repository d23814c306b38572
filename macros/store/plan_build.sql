{# What this build may do, from its settings and the last build. `open_from` is none until a day has been closed. #}
{% macro plan_build() %}
    {% set last = braze_currents.last_build() %}
    {% set now = run_started_at.astimezone(modules.pytz.utc).replace(tzinfo=none, microsecond=0) %}
    {% set given = braze_currents.time_setting('as_of') %}
    {% set source = braze_currents.chosen_source() %}
    {# The demo's story is one week long. #}
    {% set as_of = given or (modules.datetime.datetime(2025, 3, 8) if source.kind == 'demo' else now) %}
    {% set restate_from = braze_currents.date_setting('restate_from') if last else none %}
    {% if as_of > now %}
        {% do braze_currents.stop('as_of (' ~ as_of ~ ') is in the future, and would close days that have not ended. It is ' ~ now ~ ' UTC.') %}
    {% elif last and as_of.date() < last.open_from %}
        {% do braze_currents.stop('as_of (' ~ as_of ~ ') is in a closed day. The first open day is ' ~ last.open_from
            ~ '. To recompute closed days, use restate_from.') %}
    {% elif restate_from and restate_from > last.open_from %}
        {% do braze_currents.stop('restate_from (' ~ restate_from ~ ') is after the first open day, ' ~ last.open_from ~ ', so there is nothing to reopen.') %}
    {% endif %}
    {{ return({
        'id': last.build_id + 1 if last else 1,
        'last': last,
        'source': source,
        'now': now,
        'as_of': as_of,
        'is_clock_given': given is not none,
        'load_from': braze_currents.time_setting('load_from'),
        'restate_from': restate_from,
        'open_from': restate_from or (last.open_from if last else none),
    }) }}
{% endmacro %}
