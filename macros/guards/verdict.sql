{#
    The on-run-end hook. It notes each guard that ran, and then a verdict on the latest build: passed once every guard
    has passed on it, in this command or an earlier one. `currents publish` and `export` wait for that.
#}
{% macro record_verdict(results) %}
    {% set guards = {} %}
    {% for id, node in (graph.nodes.items() if execute else []) if id.startswith('test.braze_currents.') and node.config.severity | lower == 'error' %}
        {% do guards.update({id: node}) %}
    {% endfor %}
    {% set ran = results | selectattr('node.unique_id', 'in', guards) | rejectattr('status', '==', 'skipped') | list %}
    {% set late_input = execute and braze_currents.late_input(results) %}
    {% set build = (ran or late_input) and not flags.EMPTY and braze_currents.writable_table('stg_braze_progress') and braze_currents.latest_build() %}
    {% if build and build.format_version == braze_currents.format_version() %}
        {% do braze_currents.begin(false) %}
        {% set models = graph.nodes.values() | selectattr('resource_type', '==', 'model') | list %}
        {% set progress = braze_currents.progress_of(models + guards.values() | list) %}
        {% set passed = [] %}
        {% set is_whole = not braze_currents.are_behind(models | selectattr('package_name', '==', 'braze_currents'), progress, build.build_id) %}
        {% for result in ran if result.status == 'pass' and (is_whole or braze_currents.is_ready(guards[result.node.unique_id], progress, build)) %}
            {% do passed.append(result.node.unique_id) %}
        {% endfor %}
        {% set failed = ran | rejectattr('status', '==', 'pass') | map(attribute='node.unique_id') | list %}
        {% do braze_currents.note_progress(passed, build_id=build.build_id, has_passed=true) %}
        {% do braze_currents.note_progress(failed, build_id=build.build_id, has_passed=false) %}

        {% set doubts = results | selectattr('node.package_name', '==', 'braze_currents') | selectattr('status', '==', 'error') | list %}
        {% for id in guards if id not in passed and not (id in progress and progress[id].has_passed and progress[id].build_id == build.build_id) %}
            {% do doubts.append(id) %}
        {% endfor %}
        {# A view that was built under other settings may show what the build would hide. #}
        {% for row in progress.values() if row.settings and fromjson(row.settings).items() | reject('in', fromjson(build.settings).items()) | list %}
            {% do doubts.append(row.node_id) if row.node_id.startswith('model.braze_currents.') %}
        {% endfor %}
        {% do braze_currents.drop_erased_versions(build) if is_whole and target.type == 'spark' %}
        {% if failed or late_input or (is_whole and not doubts) %}
            {% do braze_currents.note_progress('verdict', build_id=build.build_id, has_passed=not failed and not late_input) %}
        {% endif %}
        {% do adapter.commit() %}
    {% endif %}
    {% do braze_currents.stop(late_input) if late_input %}
{% endmacro %}
