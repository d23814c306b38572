{# The post-hook of stg_braze_builds: one line on what the build stored and closed. #}
{% macro log_build() %}
    {% set store, files = ref('stg_braze_event_store'), ref('stg_braze_files') %}
    {% if 'braze_batch' in model %}
        {% set build = braze_currents.last_row(this) %}
        {% set is_new = 'build_id > ' ~ braze_currents.fetch_one('select coalesce(max(build_id), 0) as id from ' ~ this ~ ' where build_id < ' ~ build.build_id).id %}
        {% set sql %}
            select * from (select count(file_path) as files, count(error) as failed from {{ files }} where {{ is_new }}) as listed
            cross join (
                select count(case when outcome = 'duplicate' then 1 end) as duplicates, count(problem) as rejects from {{ store }} where {{ is_new }}
            ) as deliveries
        {% endset %}
        {% set read = braze_currents.fetch_one(sql) %}
        {% set begins = [build.changed_from, build.first_date] | max %}
        {% do log('Currents: ' ~ read.files ~ ' files (' ~ read.failed ~ ' failed), ' ~ build.stored_count ~ ' events, ' ~ read.duplicates ~ ' duplicates, '
            ~ read.rejects ~ ' rejects, ' ~ [(build.open_from - begins).days, 0] | max ~ ' days closed; the first open day is '
            ~ [build.open_from, build.first_date] | max, info=true) %}
        {% set merges_from = build.merges_changed_from and [build.merges_changed_from, build.first_date] | max %}
        {% if merges_from and merges_from < begins and not flags.FULL_REFRESH %}
            {% do log('Currents warning: braze_historical_merges has changed for closed days, which stay as they are. '
                ~ 'To apply it to them, build once with restate_from: ' ~ merges_from ~ '.', info=true) %}
        {% endif %}
    {% endif %}
{% endmacro %}
