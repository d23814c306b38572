{# This run's row of stg_braze_runs, once its settings have been checked. Nothing is stored before that. #}
{% macro next_run() %}
    {% do braze_currents.check_settings() %}
    {% do braze_currents.check_declarations() %}
    {% set source = braze_currents.chosen_source() %}
    {% set build = braze_currents.previous_build() or {} %}
    {% set run = braze_currents.last_row(load_cached_relation(this)) or build %}
    {% set settings = braze_currents.shaping_settings(with_features=true) %}
    {% do braze_currents.check_warehouse(source, build, run, settings) if build %}

    {% set now = run_started_at.astimezone(modules.pytz.utc).replace(tzinfo=none) %}
    {# The demo's story is one week long. #}
    {% set clock = braze_currents.time_setting('as_of') or (modules.datetime.datetime(2025, 3, 8) if source.kind == 'demo' else none) %}
    {% set as_of = clock or now.replace(microsecond=0) %}
    {% set first_day = braze_currents.date_setting('first_day') or run.first_day or none %}
    {# A run that did not finish may have stamped events again, so its restating goes on. #}
    {% set restate_from = [build and braze_currents.date_setting('restate_from'), run.build_id != build.build_id and run.restate_from] | select | min | default(none) %}
    {% if as_of > now %}
        {% do braze_currents.stop('as_of (' ~ as_of ~ ') is in the future, and would close days that have not ended. It is ' ~ now.replace(microsecond=0) ~ ' UTC.') %}
    {% elif first_day and first_day > as_of.date() %}
        {% do braze_currents.stop('first_day (' ~ first_day ~ ") is after the build's clock, " ~ as_of ~ '.') %}
    {% elif build and as_of.date() < build.open_from %}
        {% do braze_currents.stop('as_of (' ~ as_of ~ ') is in a closed day. The first open day is ' ~ build.open_from ~ '. To recompute closed days, use restate_from.') %}
    {% elif restate_from and restate_from > build.open_from %}
        {% do braze_currents.stop('restate_from (' ~ restate_from ~ ') is after the first open day, ' ~ build.open_from ~ ', so there is nothing to reopen.') %}
    {% elif build and first_day and first_day > build.first_date and not (restate_from and restate_from <= first_day) %}
        {% do braze_currents.stop('first_day (' ~ first_day ~ ') is after the first stored day, ' ~ build.first_date
            ~ '. To drop the days between, build once with restate_from: ' ~ first_day ~ ' as well. No event is lost.') %}
    {% endif %}
    {{ return({
        'build_id': [run.build_id or 0, build.build_id or 0] | max + 1,
        'invocation_id': invocation_id,
        'started_at': [now, run.started_at and run.started_at + modules.datetime.timedelta(microseconds=1)] | select | max,
        'as_of': as_of,
        'is_clock_given': clock is not none,
        'source_kind': source.kind,
        'open_from': [restate_from or build.open_from, first_day, braze_currents.earliest_date()] | select | max,
        'restate_from': restate_from,
        'first_day': first_day,
        'run_settings': tojson(settings, sort_keys=true),
    }) }}
{% endmacro %}


{% macro check_warehouse(source, build, run, settings) %}
    {% do braze_currents.keep_demo_apart(source.kind == 'demo') %}
    {% set changed = braze_currents.changed_settings(run.settings, settings) %}
    {% if changed and not flags.FULL_REFRESH %}
        {% do braze_currents.refuse_changed_settings(changed) %}
    {% endif %}
    {# A table that was refreshed from a view that was not would keep the old definition. #}
    {% for id, node in (graph.nodes.items() if changed else []) if id.startswith('model.braze_currents.') and id not in selected_resources
        and node.config.materialized != 'ephemeral' %}
        {% do braze_currents.refuse_changed_settings(changed, ' That needs every model, and ' ~ node.name ~ ' is not selected.') %}
    {% endfor %}
{% endmacro %}
