{#
    Records whether the latest build's guards passed. A pass needs every guard to have run and every derived table to
    be up to date. Guards look again at all that has not passed, and `currents publish` waits for a pass.
#}
{% macro record_guards(results) %}
    {% set ours = [] %}
    {% for result in results if result.node.package_name == 'braze_currents' and result.node.resource_type != 'operation' %}
        {% do ours.append({'id': result.node.unique_id, 'has_failed': result.status in ('error', 'fail', 'skipped')}) %}
    {% endfor %}
    {% set last = braze_currents.last_build() if execute and ours and not flags.EMPTY and flags.WHICH in ('build', 'test') %}
    {% if last %}
        {% set guards = [] %}
        {% for node in graph.nodes.values() if 'braze_guard' in node.tags %}
            {% do guards.append(node.unique_id) %}
        {% endfor %}
        {% set has_failed = ours | selectattr('has_failed') | list | length > 0 %}
        {% if has_failed or not guards | reject('in', ours | map(attribute='id') | list) | list %}
            {% do braze_currents.append_row('checks', {
                'build_id': last.build_id, 'has_passed': not has_failed,
                'checked_at': modules.datetime.datetime.now(modules.pytz.utc).replace(tzinfo=none),
            }) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{#
    What the guards look at, as SQL literals: `from_date`, the first day, and `after_build`, the last build to pass.
    That is the last closed day and all that changed since the pass. An audit, or a small warehouse, gets everything.
#}
{% macro guard_scope() %}
    {% set builds, checks = braze_currents.ledger_ref('builds'), braze_currents.ledger('checks') %}
    {% set sql %}
        with passed as (
            select coalesce(max_by(case when has_passed then build_id end, checked_at), 0) as after_build from {{ checks }}
        )
        select
            max(after_build) as after_build,
            least(min(case when build_id > after_build then changed_from end), max(open_from) - 1) as from_date,
            sum(stored_count) as events
        from {{ builds }} cross join passed
    {% endset %}
    {% set scope = braze_currents.fetch_one(sql) if execute and braze_currents.is_built(builds) else {} %}
    {% set is_whole = braze_currents.setting('audit_history') or (scope.events or 0) < 200000 %}
    {{ return({
        'from_date': braze_currents.literal(braze_currents.earliest_date() if is_whole else scope.from_date),
        'after_build': 0 if is_whole else scope.after_build,
    }) }}
{% endmacro %}
