{#
    What the guards look at: `from_date` or `from_time`, the first day as SQL, and `after_build`, the last build to pass. That is the last
    closed day and all that changed since the pass. An audit, a full refresh or a small warehouse gets everything. So does
    one whose guard failed, or a broken day would pass by growing old.
#}
{% macro guard_scope() %}
    {% set builds = execute and braze_currents.built_relation(graph.nodes['model.braze_currents.stg_braze_builds']) %}
    {% set sql %}
        select
            max(passed.build_id) as after_build,
            min(case
                when builds.build_id > passed.build_id then builds.changed_from
                when builds.build_id = passed.build_id then {{ braze_currents.add_days('builds.open_from', -1) }}
            end) as from_date,
            max({{ braze_currents.add_days('builds.open_from', -1) }}) as last_closed_day,
            coalesce(sum(builds.stored_count), 0) as events
        from {{ builds }} as builds
        left join ({{ braze_currents.last_verdict() if builds }}) as passed on passed.has_passed
    {% endset %}
    {% set scope = braze_currents.fetch_one(sql) if builds else {'events': 0} %}
    {% set is_audit = braze_currents.setting('audit_history') or flags.FULL_REFRESH or scope.events < braze_currents.setting('braze_small_events') %}
    {% set is_whole = is_audit or not scope.from_date %}
    {{ return({
        'from_date': braze_currents.literal(braze_currents.earliest_date() if is_whole else scope.from_date),
        'from_time': "timestamp '" ~ (braze_currents.earliest_date() if is_whole else scope.from_date) ~ " 00:00:00'",
        'after_build': 0 if is_whole else scope.after_build,
        'last_closed_day': braze_currents.text(scope.last_closed_day) if scope.last_closed_day else 'null',
        'is_audit': is_audit,
    }) }}
{% endmacro %}


{# A query for the newest verdict's row of stg_braze_progress. #}
{% macro last_verdict() %}
    {{ return(braze_currents.newest_progress(braze_currents.readable_relation('stg_braze_progress'), "node_id = 'verdict'")) }}
{% endmacro %}


{#
    Wraps a test's SQL. A host selects a test along with any one of its parents, so the others may not be built, or may
    still be at an earlier build. There is then nothing to compare yet, and the test does not count towards the verdict.
#}
{% macro when_ready() %}
    {% set query = caller() %}
    {{ return(query if not execute or braze_currents.is_ready(model) else braze_currents.no_message()) }}
{% endmacro %}


{% macro is_ready(test, progress=none, build=none) %}
    {% set parents = braze_currents.parents_through_views(test, {}).values() | selectattr('config.materialized', 'ne', 'ephemeral') | list %}
    {% for node in parents if not braze_currents.built_relation(node) %}
        {{ return(false) }}
    {% endfor %}
    {% set build = build or braze_currents.latest_build() %}
    {{ return(build and not flags.EMPTY and not braze_currents.are_behind(parents, progress or braze_currents.progress_of(parents), build.build_id)) }}
{% endmacro %}


{#
    Wraps a YAML test's SQL, and gives it the condition on the rows to read. Outside an audit, a large table is read from its
    last closed `day`, or if `audit_only` not at all.
#}
{% macro tested_rows(day, audit_only) %}
    {% set scope = braze_currents.guard_scope() if day or audit_only else {'is_audit': true} %}
    {% set is_skipped = execute and (flags.EMPTY or (audit_only and not scope.is_audit)) %}
    {{ return(braze_currents.no_message() if is_skipped else caller('true' if scope.is_audit or not day else day ~ ' >= ' ~ scope.last_closed_day)) }}
{% endmacro %}


{# The first day that the snapshot keeps, by its progress row. #}
{% macro snapshot_kept_from() %}
    {% set snapshot = execute and graph.nodes['model.braze_currents.snapshot_braze_customers'] %}
    {% set done = snapshot and braze_currents.progress_of([snapshot]).get(snapshot.unique_id) %}
    {% set build = snapshot and not done and braze_currents.latest_build() %}
    {{ return((done or build and braze_currents.pending_days(build, none, snapshot.config.meta) or {}).kept_from or braze_currents.earliest_date()) }}
{% endmacro %}
