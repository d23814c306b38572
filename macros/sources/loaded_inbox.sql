{#
    The inbox: where `currents load` leaves what it has read, on an engine that cannot run the loader inside a build.
    Its tables lie beside this target's own store and are no dbt nodes, so a clone or --defer never reaches production's.
#}

{% macro uses_inbox() %}{{ return(target.type != 'duckdb') }}{% endmacro %}


{# The columns of each table. `file_number` only ties rows to their file: a build numbers the files again. #}
{% macro inbox_columns() %}
    {% set files = braze_currents.file_columns() %}
    {% do files.pop('build_id') %}
    {{ return({
        'feeds': {'location': 'string', 'feed': 'string', 'listed_until': 'timestamp'},
        'files': files,
        'rows': braze_currents.with_texts({'file_number': 'bigint', 'delivery_id': 'bigint', 'is_blanked': 'boolean'}, ['fields'] + braze_currents.landed_fields() | list),
        'inputs': braze_currents.with_texts({'line': 'bigint'}, ['input', 'place', 'problem', 'external_id_hash'] + braze_currents.input_columns()),
    }) }}
{% endmacro %}


{% macro with_texts(columns, names) %}
    {% for name in names %}
        {% do columns.update({name: 'string'}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro inbox(name) %}
    {{ return(braze_currents.own_relation('stg_braze_event_store').incorporate(path={'identifier': 'braze_inbox_' ~ name})) }}
{% endmacro %}


{% macro create_inbox() %}
    {% set schema = braze_currents.inbox('rows').without_identifier() %}
    {% do adapter.create_schema(schema) if not adapter.check_schema_exists(schema.database, schema.schema) %}
    {% for name, columns in braze_currents.inbox_columns().items() if not load_cached_relation(braze_currents.inbox(name)) %}
        {% do braze_currents.begin(false) %}
        {% do braze_currents.create_plain_table(braze_currents.inbox(name), braze_currents.no_rows(columns)) %}
        {% do braze_currents.add_lookups(braze_currents.inbox(name), [['file_number']]) if name == 'rows' %}
        {% do adapter.commit() %}
    {% endfor %}
{% endmacro %}
