{# What comes before and after a table's rows are written: creating it, hooks, grants and its progress row. #}

{# `shape` is a query with the table's columns. #}
{% macro start_table(table, shape) %}
    {% set meta = model.config.meta %}
    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do braze_currents.begin(model.name in ('stg_braze_progress', 'stg_braze_runs')) %}
    {% set existing = load_cached_relation(table) %}
    {% set work = braze_currents.pending_work(existing) %}
    {% do work.update({'columns': braze_currents.columns_of(shape) | reject('==', 'is_deleted') | list}) %}

    {% if work.is_new %}
        {% do braze_currents.note_progress(model.unique_id, build_id=0) if existing %}
        {% do braze_currents.discard_table(existing) if existing %}
        {# No YAML can list the features that users declare, so the contract covers all the other columns. #}
        {% set contracted = work.columns | reject('in', braze_currents.declared_names() if meta.has_declared_columns else []) %}
        {% do adapter.execute(get_create_table_as_sql(false, table, 'select ' ~ braze_currents.column_list(contracted) ~ ' from (\n' ~ shape ~ '\n) as shape limit 0')) %}
    {% elif existing.is_view and not flags.EMPTY %}
        {% do braze_currents.take_over_clone(existing, table) %}
    {% endif %}
    {% if work.is_new or (existing.is_view and not flags.EMPTY) %}
        {% do braze_currents.add_lookups(table, meta.get('lookups', []) + ([[meta.day]] if meta.day else [])) %}
    {% endif %}
    {% do braze_currents.add_new_columns(table, work, shape) if (meta.has_declared_columns if work.is_new else work.is_due and work.is_edited) %}

    {% if work.is_due %}
        {% do work.update({'erasure_scope': braze_currents.erasure_scope(work)}) if (meta.erase_by or meta.personal_columns) and not work.is_new %}
        {% do model.update({'braze_batch': work}) %}
    {% endif %}
    {% do run_hooks(pre_hooks) %}
    {{ return(work) }}
{% endmacro %}


{% macro finish_table(table, work) %}
    {% do write(sql) %}
    {% do store_raw_result('main', message='OK' if work.is_due else 'NO CHANGE', code='OK', rows_affected=-1) %}
    {% if work.is_due %}
        {% do model.update({'braze_batch': work}) %}
        {% do braze_currents.analyze(table) %}
    {% endif %}
    {% do run_hooks(post_hooks) %}
    {% do braze_currents.drop_scratch() %}
    {% if work.is_due and model.name != 'stg_braze_progress' %}
        {% do braze_currents.note_progress(model.unique_id, build_id=work.build_id, definition=work.definition, settings=work.settings,
            kept_from=work.kept_from, details=model.config.meta.details) %}
    {% endif %}
    {% do apply_grants(table, config.get('grants'), should_revoke=not work.is_new) if config.get('grants') %}
    {% do persist_docs(table, model) %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}
    {{ return({'relations': [table]}) }}
{% endmacro %}


{# For a table whose rows outlive a change to its SQL. The new columns are null in those rows. #}
{% macro add_new_columns(table, work, shape) %}
    {% set have = adapter.get_columns_in_relation(table) | map(attribute='name') | map('lower') | list %}
    {% if work.columns | reject('in', have) | list %}
        {% set empty = braze_currents.scratch('braze_shape', 'select * from (\n' ~ shape ~ '\n) as shape limit 0') %}
        {% for column in adapter.get_columns_in_relation(api.Relation.create(identifier=empty) if empty is string else empty)
            if column.name | lower in work.columns and column.name | lower not in have %}
            {% do adapter.execute('alter table ' ~ table ~ ' add column ' ~ column.quoted ~ ' ' ~ column.data_type) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
