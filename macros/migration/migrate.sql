{#
    Upgrades a warehouse from stored format 1, whose layout only this folder knows. On DuckDB it runs inside the transaction
    of stg_braze_progress, so a killed build leaves the file as it was. On Spark it works on a copy: see spark_copy.sql.
#}
{% macro migrate(build) %}
    {% set builds = braze_currents.format_1_spark_builds(build) if target.type == 'spark' else braze_currents.own_relation('stg_braze_builds') %}
    {% set build = braze_currents.last_row(builds) if target.type == 'spark' else build %}
    {% if not build or build.format_version != 1 %}
        {{ return('') }}
    {% elif flags.EMPTY %}
        {% do braze_currents.stop('This warehouse has stored format 1. Upgrade it with a plain `dbt build` before you use --empty.') %}
    {% elif target.type == 'spark' %}
        {% do braze_currents.copy_format_1(builds, build) %}
    {% elif not braze_currents.writable_table('stg_braze_builds') %}
        {% do braze_currents.stop('This is a clone of a warehouse in stored format 1. Upgrade that one with `dbt build`, then clone it again.') %}
    {% else %}
        {% do braze_currents.add_format_2_columns(builds) %}
    {% endif %}
    {% set kept = braze_currents.format_1_kept_tables(builds) %}
    {% set types = braze_currents.built_relation(graph.nodes['seed.braze_currents.braze_event_types']) %}

    {% do braze_currents.migrate_inputs(build) %}
    {% do braze_currents.forget_mistyped_erasures() %}
    {% set changed_days = [
        braze_currents.remove_stray_values(kept, build),
        braze_currents.retype_events(types),
        braze_currents.read_time_zones(),
        braze_currents.first_day_under_new_rules(types),
    ] %}
    {% do adapter.cache_added(braze_currents.own_relation('stg_braze_progress')) %}
    {% for node_id, done in kept.items() %}
        {% do braze_currents.note_progress(node_id, build_id=done.build_id, kept_from=done.kept_from or build.first_date) %}
    {% endfor %}
    {% do braze_currents.drop_format_1_tables(kept) %}
    {% do braze_currents.migrate_builds(builds, build) %}

    {% do log('Currents: upgraded this warehouse to stored format 2. Earlier releases can no longer open it.', info=true) %}
    {% set first = changed_days | select | min | default(none) %}
    {% if first and first < build.open_from %}
        {% do log('Currents warning: this release counts some stored events differently, and the snapshot and exported files of closed days '
            ~ 'stay as they are. To correct them, build once with restate_from: ' ~ [first, build.first_date] | max ~ '.', info=true) %}
    {% endif %}
{% endmacro %}


{# A table beside the store, by its name in the database. #}
{% macro format_1_table(name) %}
    {{ return(this.incorporate(path={'identifier': name}, type='table')) }}
{% endmacro %}


{# That table, or a query with its columns if the first build was interrupted before it. #}
{% macro format_1_merge_paths() %}
    {% set paths = braze_currents.format_1_table('int_braze_merge_paths') %}
    {{ return(paths if load_cached_relation(paths) else "(select '' as user_id, '' as into_id, true as is_survivor limit 0)") }}
{% endmacro %}


{# The progress of the tables whose closed days are kept, by node. One that a full refresh had yet to reach is rebuilt. #}
{% macro format_1_kept_tables(builds) %}
    {% set sql %}
        select * from (
            select model_id, build_id, kept_from, row_number() over (partition by model_id order by run_number desc) as age
            from {{ braze_currents.format_1_table('braze_progress') }}
            where model_id in ('model.braze_currents.snapshot_braze_customers', 'model.braze_currents.int_braze_export_ids')
        ) as noted
        where age = 1 and build_id >= (select coalesce(max(build_id), 1) from {{ builds }} where is_redefined)
    {% endset %}
    {% set kept = {} %}
    {% for row in braze_currents.fetch(sql) if braze_currents.writable_table(row.model_id.split('.')[2]) %}
        {% do kept.update({row.model_id: row}) %}
    {% endfor %}
    {{ return(kept) }}
{% endmacro %}


{% macro replace_table(table, query) %}
    {% set existing = load_cached_relation(table) %}
    {% do braze_currents.discard_table(existing) if existing %}
    {% do braze_currents.create_plain_table(table, query) %}
    {% do adapter.cache_added(table) %}
{% endmacro %}


{# Drops what no model has taken over, and the tables that this build derives again. #}
{% macro drop_format_1_tables(kept) %}
    {% set staying = [] %}
    {% for id, node in graph.nodes.items() if id.startswith('model.braze_currents.') and (id in kept or node.config.meta.is_record) %}
        {% do staying.append(node.alias) %}
    {% endfor %}
    {% for table in braze_currents.list_tables(this.database, this.schema) if table.identifier not in staying
        and modules.re.fullmatch('int_braze_.*|braze_(progress|checks|inputs|block_merges_\\w+)', table.identifier) %}
        {% do braze_currents.discard_table(load_cached_relation(braze_currents.format_1_table(table.identifier))) %}
    {% endfor %}
{% endmacro %}
