{#
    Where each statement commits, a build's rows count once its files are listed, which takes one statement. A build that
    stops before then leaves rows behind. The next one deletes them, and reads their files again.
#}

{# Only a build that has noted its start can be undone, so that a lost list of files deletes no history. #}
{% macro start_storing(run) %}
    {% if not braze_currents.has_transactions() %}
        {% set started = braze_currents.progress_of([{'unique_id': 'storing'}]).get('storing') %}
        {% set build = started and braze_currents.previous_build() %}
        {% if started and (not build or build.build_id < started.build_id)
            and not braze_currents.fetch('select 1 as found from ' ~ run.loaded_files ~ ' where build_id = ' ~ started.build_id ~ ' limit 1') %}
            {% do adapter.execute('delete from ' ~ run.store ~ ' where build_id = ' ~ started.build_id) %}
        {% endif %}
        {% do braze_currents.note_progress('storing', build_id=run.build_id) %}
    {% endif %}
{% endmacro %}


{# A build that has been overtaken takes its rows back, since the later one reads the same files. #}
{% macro finish_storing(run) %}
    {% set latest = not braze_currents.has_transactions() and braze_currents.last_row(braze_currents.readable_relation('stg_braze_runs')) %}
    {% if latest and latest.build_id != run.build_id %}
        {% do adapter.execute('delete from ' ~ run.store ~ ' where build_id = ' ~ run.build_id) %}
        {% do braze_currents.stop_overtaken() %}
    {% endif %}
{% endmacro %}
