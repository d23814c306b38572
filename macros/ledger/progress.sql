{# How far each derived table has got, and what it has left to do. #}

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
