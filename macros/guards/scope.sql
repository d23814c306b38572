{# A query for `after_build`: the last build to pass its guards, or 0 if one has failed since. #}
{% macro last_pass() -%}
    select coalesce(max_by(case when has_passed then build_id else 0 end, checked_at), 0) as after_build
    from {{ braze_currents.ledger('checks') }}
{%- endmacro %}


{#
    What the guards look at, as SQL literals: `from_date`, the first day, and `after_build`, the last build to pass.
    That is the last closed day and all that changed since the pass. An audit, a full refresh or a small warehouse gets
    everything. So does one whose guard failed, or a broken day would pass by growing old.
#}
{% macro guard_scope() %}
    {% set builds = braze_currents.ledger_ref('builds') %}
    {% if execute and flags.EMPTY %}
        {# --empty hides the models' rows but not the ledger's, so there is nothing to compare. #}
        {{ return({'from_date': "date '2200-01-01'", 'after_build': 2**31 - 1}) }}
    {% endif %}
    {% set sql %}
        select
            max(after_build) as after_build,
            least(min(case when build_id > after_build then changed_from end), max(open_from) - 1) as from_date,
            sum(stored_count) as events
        from {{ builds }} cross join ({{ braze_currents.last_pass() }}) as passed
    {% endset %}
    {% set scope = braze_currents.fetch_one(sql) if execute and braze_currents.is_built(builds) else {} %}
    {% set is_whole = braze_currents.setting('audit_history') or flags.FULL_REFRESH or not scope.after_build or scope.events < 200000 %}
    {{ return({
        'from_date': braze_currents.literal(braze_currents.earliest_date() if is_whole else scope.from_date),
        'after_build': 0 if is_whole else scope.after_build,
    }) }}
{% endmacro %}
