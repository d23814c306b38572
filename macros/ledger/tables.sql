{# The ledger: what was read, closed, derived and checked. It lives beside the store and is part of the stored format. #}
{% macro ledger_tables() %}
    {{ return({
        'builds': {
            'build_id': 'integer', 'format_version': 'integer', 'source_kind': 'string', 'built_at': 'timestamp',
            'as_of': 'timestamp', 'first_date': 'date', 'open_from': 'date', 'restated_from': 'date', 'changed_from': 'date',
            'rates_changed_from': 'date', 'inputs_build_id': 'integer', 'settings': 'string', 'is_redefined': 'boolean',
            'next_event_at': 'timestamp', 'stored_count': 'bigint', 'late_count': 'bigint', 'late_from': 'date',
            'silent_feed': 'string', 'silent_since': 'timestamp',
        },
        'files': {
            'build_id': 'integer', 'file_number': 'bigint', 'feed': 'string', 'file_path': 'string', 'file_version': 'string',
            'event_type': 'string', 'delivered_at': 'timestamp', 'row_count': 'bigint', 'error': 'string',
        },
        'days': {
            'build_id': 'integer', 'day': 'date', 'closed_at': 'timestamp', 'closed_by': 'string',
            'row_count': 'bigint', 'checksum': 'bigint', 'hash_probe': 'bigint',
        },
        'inputs': {
            'build_id': 'integer', 'input': 'string', 'line': 'bigint', 'user_id': 'string', 'orphaned_by_id': 'string',
            'merged_at': 'timestamp', 'external_id_hash': 'string', 'app_group_id': 'string', 'currency': 'string',
            'rate_date': 'date', 'rate': 'decimal(19, 12)', 'figure_date': 'date', 'sessions': 'bigint', 'purchases': 'bigint',
        },
        'progress': {'model_id': 'string', 'run_number': 'bigint', 'build_id': 'integer', 'definition': 'string', 'kept_from': 'date'},
        'seals': {'day': 'date', 'row_count': 'bigint', 'checksum': 'bigint', 'hash_probe': 'bigint'},
        'checks': {'build_id': 'integer', 'checked_at': 'timestamp', 'has_passed': 'boolean'},
    }) }}
{% endmacro %}


{# The table of one of our models, for a materialization or hook, where ref() is not allowed. #}
{% macro node_relation(name) %}
    {% set node = graph.nodes['model.braze_currents.' ~ name] %}
    {{ return(api.Relation.create(node.database, node.schema, node.alias, 'table')) }}
{% endmacro %}


{% macro store_relation() %}
    {{ return(braze_currents.node_relation('stg_braze_event_store')) }}
{% endmacro %}


{% macro ledger(name) %}
    {{ return(braze_currents.store_relation().incorporate(path={'identifier': 'braze_' ~ name}) if execute else name) }}
{% endmacro %}


{# For a model or test: the ledger table, and a place after the store in the DAG. #}
{% macro ledger_ref(name) %}
    {% do ref('stg_braze_event_store') %}
    {{ return(braze_currents.ledger(name)) }}
{% endmacro %}


{% macro is_built(relation) %}
    {{ return(load_cached_relation(relation) is not none) }}
{% endmacro %}


{# Creates what is missing of the store and the ledger. Returns their relations. #}
{% macro create_ledger(store) %}
    {% set relations = braze_currents.create_store(store) %}
    {% for name, columns in braze_currents.ledger_tables().items() %}
        {% set table = braze_currents.ledger(name) %}
        {% do braze_currents.create_like(table, braze_currents.no_rows(columns)) if not braze_currents.is_built(table) %}
        {% do relations.append(table) %}
    {% endfor %}
    {{ return(relations) }}
{% endmacro %}


{% macro append_row(ledger_name, values) %}
    {% set sql %}
        select
        {%- for column, type in braze_currents.ledger_tables()[ledger_name].items() %}
            cast({{ braze_currents.literal(values[column]) }} as {{ type }}) as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {% do braze_currents.append(braze_currents.ledger(ledger_name), sql) %}
{% endmacro %}
