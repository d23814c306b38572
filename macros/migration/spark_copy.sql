{#
    On Spark, format 1 was plain Parquet. It is copied to a new schema and upgraded there, and the old one is only read.
    The table of builds is written last, so a killed upgrade starts again from the copy.
#}

{# The table of builds to upgrade from, or none. #}
{% macro format_1_spark_builds(build) %}
    {% set schema = braze_currents.setting('braze_upgrade_from') %}
    {% if build and build.format_version == 1 %}
        {% do braze_currents.stop('This schema has stored format 1, which is upgraded into a new one. Give the target another schema, and build once with '
            ~ 'braze_upgrade_from: ' ~ target.schema ~ '. See docs/upgrading.md.') %}
    {% elif schema and not build and not braze_currents.format_1_original(braze_currents.own_relation('stg_braze_builds')) %}
        {% do braze_currents.stop('braze_upgrade_from must be the `schema` of a target that has been built, and ' ~ schema ~ ' is not.') %}
    {% endif %}
    {{ return(braze_currents.format_1_original(braze_currents.own_relation('stg_braze_builds')) if schema and not build else none) }}
{% endmacro %}


{# The same table under the old target's schema, or none. #}
{% macro format_1_original(table) %}
    {% set schema = table.schema.replace(target.schema, braze_currents.setting('braze_upgrade_from'), 1) %}
    {{ return(adapter.get_relation(table.database, schema, table.identifier) if schema != table.schema else none) }}
{% endmacro %}


{% macro copy_format_1(builds, build) %}
    {% set added = braze_currents.format_2_columns(builds) %}
    {% set tables = [braze_currents.own_relation('snapshot_braze_customers'), braze_currents.own_relation('int_braze_export_ids')] %}
    {% for name in [
        'stg_braze_event_store', 'braze_files', 'braze_days', 'braze_seals', 'braze_inputs', 'braze_progress',
        'int_braze_erased_profiles', 'int_braze_applied_merges', 'int_braze_merge_paths',
    ] %}
        {% do tables.append(braze_currents.format_1_table(name)) %}
    {% endfor %}
    {% for table in tables if braze_currents.format_1_original(table) %}
        {% set original = braze_currents.format_1_original(table) %}
        {% set columns = braze_currents.columns_of('select * from ' ~ original) %}
        {% set copy %}
            {# Spark had moved the snapshot's date to the end. #}
            select {{ braze_currents.column_list(columns | select('==', 'snapshot_date') | list + columns | reject('==', 'snapshot_date') | list) }}
            {%- for column, type, value in added.get(table.identifier, []) %},
                cast({{ value }} as {{ type }}) as {{ column }}
            {%- endfor %}
            from {{ original }}
            {# A killed build left rows that do not count. #}
            {% if 'build_id' in columns and table.identifier != 'braze_progress' %}where build_id <= {{ build.build_id }}{% endif %}
        {% endset %}
        {% do braze_currents.replace_table(table, copy) %}
    {% endfor %}
{% endmacro %}
