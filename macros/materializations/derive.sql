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


{% macro pending_work() %}
    {% set builds = braze_currents.ledger('builds') %}
    {% set parents = braze_currents.derived_parents(model.unique_id, []) %}
    {% set sql %}
        with progress as (
            select * from {{ braze_currents.ledger('progress') }}
            qualify row_number() over (partition by model_id order by run_number desc) = 1
        ),
        latest as (select * from {{ builds }} where changed_from is not null order by build_id desc limit 1),
        mine as (
            select
                coalesce(max(build_id), 0) as done_id, coalesce(max(run_number), 0) as run_number,
                max(definition) as definition, max(kept_from) as kept_from
            from progress where model_id = '{{ model.unique_id }}'
        ),
        pending as (
            select min(changed_from) as changed_from, min(rates_changed_from) as rates_changed_from, bool_or(is_redefined) as is_redefined
            from {{ builds }} cross join mine where build_id > done_id
        ),
        parents as (
            select {{ parents | length }} - count(*) as models_behind
            from progress inner join latest on progress.build_id = latest.build_id
            where model_id in ('{{ parents | join("', '") }}')
        )
        select latest.build_id, latest.as_of, latest.first_date, latest.open_from, latest.inputs_build_id, mine.*, pending.*, parents.*
        from latest cross join mine cross join pending cross join parents
    {% endset %}
    {{ return(braze_currents.fetch_one(sql)) }}
{% endmacro %}


{# The derived tables that a node reads, directly or through views. #}
{% macro derived_parents(node_id, found) %}
    {% for id in graph.nodes[node_id].depends_on.nodes if id in graph.nodes and id not in found %}
        {% set materialized = graph.nodes[id].config.materialized %}
        {% if materialized in ('braze_view', 'view', 'ephemeral') %}
            {% do braze_currents.derived_parents(id, found) %}
        {% elif materialized.startswith('braze_') and materialized != 'braze_store' %}
            {% do found.append(id) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro mark_progress(work, build_id, definition=none, kept_from=none) %}
    {% do work.update({'run_number': work.run_number + 1}) %}
    {% do braze_currents.append_row('progress', {
        'model_id': model.unique_id, 'run_number': work.run_number, 'build_id': build_id, 'definition': definition, 'kept_from': kept_from,
    }) %}
{% endmacro %}
