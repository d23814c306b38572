{#
    Brings a derived table up to the latest build that changed anything, by calling `update(table, sql, work)`.
    It follows the ledger, never the clock, and marks its own progress, so the next build completes an interrupted one.

    `work` has the build's first_date, open_from and as_of; changed_from, the first day to redo; is_new, for a table
    that was just created; and done_id, the build that the table had reached.
#}
{% macro derive(update, partition=none) %}
    {% set table = this.incorporate(type='table') %}
    {% set meta = model.config.meta %}
    {% set query = braze_currents.without_empty(sql) %}
    {% set definition = local_md5(query.replace(adapter.quote(this.database or ''), '')) %}
    {% set exists = (load_cached_relation(table) or {}).is_table %}
    {% do braze_currents.start_model(table) %}
    {% set work = braze_currents.pending_work() %}
    {% set can_run = work and not work.models_behind and not flags.EMPTY %}
    {% set kept_from = braze_currents.snapshot_kept_from(work) if can_run and meta.is_snapshot else none %}

    {# What users have seen of a closed day outlives a change to the SQL. The erased profiles outlive everything. #}
    {% set is_stale = can_run and not meta.is_permanent and (
        should_full_refresh() or work.is_redefined or not work.done_id or (work.definition != definition and not meta.keeps_days)) %}
    {% set is_new = is_stale or not exists %}
    {% set is_due = can_run and (is_new or work.changed_from or work.definition != definition or work.kept_from != kept_from) %}
    {% if is_new or (can_run and work.definition != definition) %}
        {% do braze_currents.check_contract(query) %}
    {% endif %}
    {% if is_new %}
        {% do braze_currents.mark_progress(work, 0) if work and work.done_id %}
        {% do braze_currents.create_like(table, query, partition) %}
    {% endif %}
    {% if is_due %}
        {% do work.update({
            'is_new': is_new, 'is_reshaped': work.definition != definition, 'done_id': 0 if is_new else work.done_id,
            'changed_from': work.first_date if is_new else work.changed_from or work.open_from,
            'was_kept_from': work.kept_from, 'kept_from': kept_from,
        }) %}
        {% do update(table, query, work) %}
        {% do braze_currents.mark_progress(work, work.build_id, definition, kept_from) %}
    {% elif work and work.models_behind and not flags.EMPTY %}
        {{ log('Currents: ' ~ model.name ~ ' waits for the models that it reads. Select them too, or run a plain build.', info=true) }}
    {% endif %}
    {% do braze_currents.finish_model(table, query, 'OK' if is_due else 'NO CHANGE') %}
    {{ return({'relations': [table]}) }}
{% endmacro %}
