{# Undoes or finishes what a killed or failed build left half done. A kill in here is mended the same way. #}
{% macro recover() %}
    {% set names = braze_currents.table_names(none, braze_currents.store_relation().schema) %}
    {% set rows, seals = braze_currents.store_rows(), braze_currents.ledger('seals') %}
    {% do braze_currents.put_back(braze_currents.ledger('kept')) if 'braze_kept' in names %}
    {% do braze_currents.drop_scratch_tables() %}
    {% do braze_currents.recover_store() if rows.identifier in names and braze_currents.properties(rows).is_open %}
    {% do braze_currents.recover_seals(seals) if seals.identifier in names and braze_currents.properties(seals).is_open %}
{% endmacro %}


{% macro recover_store() %}
    {% set rows = braze_currents.store_rows() %}
    {% set build_id = braze_currents.last_build_id() %}
    {% set state = braze_currents.properties(rows) %}
    {% set revision = state.get('revision', 0) - (1 if state.get('revised_by', 0) > build_id else 0) %}
    {% do braze_currents.set_properties(rows, {'revision': revision, 'revised_by': build_id}) %}
    {% do braze_currents.clear_store('revision = ' ~ (revision + 1)) %}
    {% do braze_currents.clear_store('revision = 0, build_id = ' ~ (build_id + 1)) %}
    {% for name in ['files', 'days', 'inputs'] %}
        {% do braze_currents.remove_rows(braze_currents.ledger(name), 'build_id > ' ~ build_id) %}
    {% endfor %}
    {% do braze_currents.close_store(build_id) %}
{% endmacro %}


{# Seals the rows as they are. The snapshot's next run then redoes its work, and moves the seals with it. #}
{% macro recover_seals(seals) %}
    {% set snapshot = braze_currents.node_relation('snapshot_braze_customers') %}
    {% do adapter.execute('truncate table ' ~ seals) %}
    {% if braze_currents.is_built(snapshot) %}
        {% set have = adapter.get_columns_in_relation(snapshot) | map(attribute='name') | list %}
        {% set absent = [] %}
        {% for feature in braze_currents.built_in_features() + braze_currents.declared_features() if feature.name not in have %}
            {% do absent.append(', null as ' ~ braze_currents.identifier(feature.name)) %}
        {% endfor %}
        {% do braze_currents.seal_snapshot('(select *' ~ absent | join ~ ' from ' ~ snapshot ~ ') as snapshot', 'true') %}
    {% endif %}
    {% do braze_currents.set_properties(seals, {'is_open': 0}) %}
{% endmacro %}
