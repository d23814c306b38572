{# Reading the record of runs and builds. Each gives a row as a mapping, or none. #}

{# The version of the record's layout. #}
{% macro format_version() %}{{ return(2) }}{% endmacro %}


{% macro last_row(relation) %}
    {{ return(braze_currents.fetch_one('select * from ' ~ relation ~ ' order by build_id desc limit 1') if relation else none) }}
{% endmacro %}


{# The latest finished build, production's under --defer. #}
{% macro latest_build() %}
    {{ return(braze_currents.last_row(execute and braze_currents.built_relation(graph.nodes['model.braze_currents.stg_braze_builds']))) }}
{% endmacro %}


{# The build before the one that is running, in this target. The log also knows of a first build that ended after dbt had started. #}
{% macro previous_build() %}
    {% set builds = braze_currents.own_relation('stg_braze_builds') %}
    {% set is_built = load_cached_relation(builds) or braze_currents.progress_of([graph.nodes['model.braze_currents.stg_braze_builds']]) %}
    {{ return(braze_currents.last_row(is_built and builds)) }}
{% endmacro %}


{# The latest run. If it has finished, `open_from` is the first day that it left open. #}
{% macro latest_run() %}
    {% set run = braze_currents.last_row(braze_currents.built_relation(graph.nodes['model.braze_currents.stg_braze_runs'])) %}
    {% do braze_currents.check_not_overtaken(run) %}
    {% set build = run and model.config.meta.strategy == 'whole' and braze_currents.latest_build() %}
    {{ return(dict(run, open_from=build.open_from) if build else run) }}
{% endmacro %}


{# The latest build, with the earliest days that any build since `build_id` changed. #}
{% macro builds_since(build_id) %}
    {% set builds = braze_currents.built_relation(graph.nodes['model.braze_currents.stg_braze_builds']) %}
    {% set sql %}
        select latest.build_id, latest.as_of, latest.first_date, latest.open_from, latest.settings, since.*, run.invocation_id
        from (select * from {{ builds }} order by build_id desc limit 1) as latest
        cross join (
            select min(changed_from) as changed_from, min(inputs_changed_from) as inputs_changed_from, min(restated_from) as restated_from
            from {{ builds }}
            where build_id > {{ build_id }}
        ) as since
        cross join (select invocation_id from {{ braze_currents.readable_relation('stg_braze_runs') }} order by build_id desc limit 1) as run
    {% endset %}
    {% set build = braze_currents.fetch_one(sql) if builds else none %}
    {% do braze_currents.check_not_overtaken(build) %}
    {{ return(build) }}
{% endmacro %}


{# Of two builds at once, the one that started later goes on. So no lock can outlive a killed build. #}
{% macro check_not_overtaken(run) %}
    {% if run and run.invocation_id != invocation_id and 'model.braze_currents.stg_braze_runs' in selected_resources and not flags.EMPTY %}
        {% do braze_currents.stop_overtaken() %}
    {% endif %}
{% endmacro %}


{% macro stop_overtaken() %}
    {% do braze_currents.stop('Another build has started on this warehouse, and takes over from this one. Nothing is lost.') %}
{% endmacro %}


{#
    What the store's SQL needs of the latest run, as SQL. A store that is new has no closed day. `is_kept` is false for the
    rows that another build has yet to list, and will take back.
#}
{% macro run_to_store() %}
    {% set run = braze_currents.last_row(execute and braze_currents.built_relation(graph.nodes['model.braze_currents.stg_braze_runs'])) or {} %}
    {% set is_built = execute and load_cached_relation(this) %}
    {% set files = execute and not braze_currents.has_transactions() and braze_currents.writable_table('stg_braze_files') %}
    {% set listed = files and braze_currents.last_row(files) %}
    {{ return({
        'build_id': run.build_id or 0,
        'is_kept': '(build_id <= ' ~ (listed.build_id if listed else 0) ~ ' or build_id = ' ~ (run.build_id or 0) ~ ')' if files else 'true',
        'started_at': "timestamp '" ~ (run.started_at or '1970-01-01') ~ "'",
        'open_from': braze_currents.literal((run.open_from if is_built else run.first_day) or braze_currents.earliest_date()),
    }) }}
{% endmacro %}
