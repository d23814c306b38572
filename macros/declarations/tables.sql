{# What block and window models share. Each keeps its declaration in its config, for the checks and the report of skipped values. #}
{% macro declare_table(kind, declaration, options) %}
    {% do config(materialized='braze_batches', file_format=braze_currents.file_format(), meta=dict(
        options, details=kind, declaration=toyaml(declaration), declarations=braze_currents.declarations_hash([declaration])
    )) %}
    {# dbt finds a model's parents while it parses, when the declaration is not compiled. #}
    {% for name in ['int_braze_events', 'int_braze_merge_roots', 'stg_braze_erased_profiles'] + {
        'block': ['int_braze_profile_moves'], 'window': ['int_braze_merges', 'int_braze_merge_paths', 'stg_braze_latest_build']}[kind] %}
        {% do braze_currents.ref('braze_currents', name) %}
    {% endfor %}
{% endmacro %}


{# Adds every block and window model of the project to a plan. #}
{% macro compile_tables(plan) %}
    {% set tables = [] %}
    {% for node in (graph.nodes.values() if execute else []) | selectattr('config.materialized', '==', 'braze_batches') | sort(attribute='unique_id')
        if node.config.meta.declaration %}
        {% do tables.append(braze_currents.compile_table(plan, node.config.meta.details, node.name, fromyaml(node.config.meta.declaration))) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# Checks a model's declaration and adds it to a plan. Returns its `match` and `key` columns, and its `aggregates`. #}
{% macro compile_table(plan, kind, name, declaration) %}
    {% set label = kind ~ " model '" ~ name ~ "'" %}
    {% set taken = braze_currents.check_block(label, declaration) if kind == 'block' else braze_currents.check_window(label, declaration) %}
    {% set entries = declaration.get('aggregates', []) %}
    {% if not braze_currents.is_list(entries) %}
        {% do braze_currents.refuse(label, 'write aggregates as a list, with one mapping for each column.') %}
    {% endif %}
    {% set use = braze_currents.new_use(plan, label, braze_currents.event_list(label, declaration)) %}
    {% set table = {
        'label': label, 'events': use.events | list, 'aggregates': [], 'match': braze_currents.compile_match(use, declaration, name),
        'key': braze_currents.single_value(use, declaration.by_key) if 'by_key' in declaration else 'cast(event_timestamp as date)',
    } %}
    {% do braze_currents.report_reads(use, name, table.match) %}

    {% for entry in entries %}
        {% set label = label ~ ', aggregate ' ~ ("'" ~ entry.name ~ "'" if entry is mapping and entry.name else loop.index) %}
        {% set is_closing = kind == 'block' and entry is mapping and entry.aggregate == 'all_closed' %}
        {% do braze_currents.check_keys(label, entry, ['name', 'aggregate', 'opens', 'closes', 'key'] if is_closing
            else braze_currents.aggregate_keys() + (braze_currents.span_hours() | list if kind == 'window' else [])) %}
        {% do braze_currents.check_column_name(label, entry.get('name'), taken) %}
        {% if entry.aggregate == 'days_since_last' %}
            {% do braze_currents.refuse(label, 'a ' ~ kind ~ ' has no day to count from. Use max with column event_timestamp and type timestamp.') %}
        {% endif %}
        {% set entry = dict({'event': use.events}, **entry) %}
        {% set own = braze_currents.new_use(plan, label, braze_currents.event_list(label, entry, 'opens') + braze_currents.event_list(label, entry, 'closes')
            if is_closing else braze_currents.event_list(label, entry)) %}
        {% do table.events.extend(own.events) %}
        {% set first_read = plan.reads | length %}
        {% do (braze_currents.compile_closing if is_closing else braze_currents.compile_aggregate)(own, entry, name ~ '.' ~ entry.name) %}
        {% if kind == 'block' %}
            {% do braze_currents.check_in_block(label, own.events, use.events) %}
            {% for read in plan.reads[first_read:] %}
                {% do read.update({'match': table.match ~ ' and ' ~ read.match}) %}
            {% endfor %}
        {% endif %}
        {% do table.aggregates.append(dict(entry, span=braze_currents.span_of(label, entry, taken)) if kind == 'window' else entry) %}
    {% endfor %}
    {% do plan.events.extend(use.events if kind == 'block' else table.events) %}
    {{ return(table) }}
{% endmacro %}


{% macro single_value(use, name) %}
    {% set value = braze_currents.named_value(use, name, is_required=true) %}
    {% if value.kind in ('list', 'pairs') %}
        {% do braze_currents.refuse(use.label, "the key '" ~ name ~ "' holds several values. Choose a field with one.") %}
    {% endif %}
    {{ return(value.column) }}
{% endmacro %}
