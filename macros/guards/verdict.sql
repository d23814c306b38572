{% macro record_guards(results) %}
    {% if execute and not flags.EMPTY and flags.WHICH in ('build', 'test') %}
        {% do braze_currents.record_verdict(results) %}
    {% endif %}
    {% do braze_currents.release_lock() if execute %}
{% endmacro %}


{#
    Records whether the latest build's guards passed. A pass needs every guard to have run and nothing of ours to have
    failed. A build that ends before its guards records nothing, so a refused one leaves the last verdict standing.
    Guards look again at all that has not passed, and `currents publish` waits for a pass.
#}
{% macro record_verdict(results) %}
    {% set guards, passed, troubles = [], [], [] %}
    {% for node in graph.nodes.values() if 'braze_guard' in node.tags %}
        {% do guards.append(node.unique_id) %}
    {% endfor %}
    {% for result in results if result.node.package_name == 'braze_currents' and result.node.resource_type != 'operation' %}
        {% do passed.append(result.node.unique_id) if result.status == 'pass' %}
        {% do troubles.append(result) if result.status in ('error', 'fail', 'skipped') %}
    {% endfor %}
    {% set has_passed = not troubles and not guards | reject('in', passed) | list %}
    {% set has_failed = troubles | rejectattr('status', '==', 'skipped') | selectattr('node.unique_id', 'in', guards) | list %}
    {% set last = braze_currents.last_build() if has_passed or has_failed %}
    {% if last and last.format_version <= braze_currents.format_version() %}
        {% do braze_currents.append_row('checks', {
            'build_id': last.build_id, 'has_passed': has_passed,
            'checked_at': modules.datetime.datetime.now(modules.pytz.utc).replace(tzinfo=none),
        }) %}
    {% endif %}
{% endmacro %}
