{# Undoes or finishes what a killed or failed build left half done. A kill in here is mended the same way. #}
{% macro recover() %}
    {% set names = braze_currents.table_names(none, braze_currents.store_relation().schema) %}
    {% set rows, progress = braze_currents.store_rows(), braze_currents.ledger('progress') %}
    {% do braze_currents.put_back(braze_currents.ledger('kept')) if 'braze_kept' in names %}
    {% do braze_currents.drop_scratch_tables() %}
    {% do braze_currents.recover_store() if rows.identifier in names and braze_currents.properties(rows).is_open %}
    {% for id, is_open in (braze_currents.properties(progress) if progress.identifier in names else {}).items() if is_open and id in graph.nodes %}
        {% do braze_currents.recover_table(graph.nodes[id]) %}
        {% do braze_currents.set_properties(progress, {id: 0}) %}
    {% endfor %}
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


{#
    A killed write can leave files in a partition that the catalog has not heard of, and they would double the next
    write's. Once registered, they are rows like any other, which the table's next run removes as it redoes its work.
#}
{% macro recover_table(node) %}
    {% set table = api.Relation.create(node.database, node.schema, node.alias, 'table') %}
    {% if node.alias in braze_currents.table_names(none, node.schema) and braze_currents.partition_column(table) %}
        {% do adapter.execute('alter table ' ~ table ~ ' recover partitions') %}
        {% do braze_currents.seal_again(table) if node.config.meta.is_snapshot %}
    {% endif %}
{% endmacro %}


{# The snapshot and its seals change in separate statements, so a kill can part them. A new feature may have no column yet. #}
{% macro seal_again(snapshot) %}
    {% set have = adapter.get_columns_in_relation(snapshot) | map(attribute='name') | list %}
    {% set absent = [] %}
    {% for feature in braze_currents.built_in_features() + braze_currents.declared_features() if feature.name not in have %}
        {% do absent.append(', null as ' ~ braze_currents.identifier(feature.name)) %}
    {% endfor %}
    {% do adapter.execute('truncate table ' ~ braze_currents.ledger('seals')) %}
    {% do braze_currents.seal_snapshot('(select *' ~ absent | join ~ ' from ' ~ snapshot ~ ') as snapshot', 'true') %}
{% endmacro %}
