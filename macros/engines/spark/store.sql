{#
    On Spark the store is a view, and that view is the commit. Its rows are in braze_store_rows, partitioned by
    (revision, build_id, delivered_date), where no file is ever changed:
    - a build appends to revision 0 under its own build_id, which the view shows once braze_builds has its row;
    - a rewrite copies the partitions that it touches to the next revision. They replace the old ones when the table's
      properties name that revision and braze_builds has the build that made it. Only then are the old ones dropped.
#}
{% macro store_rows() %}{{ return(braze_currents.ledger('store_rows')) }}{% endmacro %}


{% macro spark__create_store(store) %}
    {% if not braze_currents.is_built(braze_currents.store_rows()) %}
        {% set columns = dict(braze_currents.store_columns(), revision='integer', delivered_date='date') %}
        {% do braze_currents.create_like(braze_currents.store_rows(), braze_currents.no_rows(columns), 'revision, build_id, delivered_date') %}
    {% endif %}
    {% do braze_currents.show_store(0) if not braze_currents.is_built(store) %}
    {{ return([store.incorporate(type='view'), braze_currents.store_rows()]) }}
{% endmacro %}


{% macro spark__open_store(store, build) %}
    {% do braze_currents.set_properties(braze_currents.store_rows(), {'is_open': 1}) %}
    {% do braze_currents.clear_store('revision = 0, build_id = ' ~ build.id) %}
    {% do braze_currents.show_store(build.id, 'temporary view braze_open_store') %}
    {{ return('braze_open_store') }}
{% endmacro %}


{% macro spark__store_sql(store, rows) %}
    {{ return(braze_currents.store_rows_sql(0, rows)) }}
{% endmacro %}


{# Sorted so that Parquet's statistics let a query for one type, or for recent events, skip the rest. #}
{% macro store_rows_sql(revision, rows) -%}
    insert into {{ braze_currents.store_rows() }} by name
    select * from (
        select /*+ rebalance(build_id, delivered_date) */ *
        from (select *, {{ revision }} as revision, coalesce(cast(delivered_at as date), date '1970-01-01') as delivered_date from (
{{ rows }}
        ) as written) as dated
    ) as spread
    sort by revision, build_id, delivered_date, event_type, known_at
{%- endmacro %}


{% macro spark__close_store(build_id) %}
    {% set table = braze_currents.store_rows() %}
    {% set replaced = braze_currents.show_store(build_id) %}
    {% if replaced %}
        {% do braze_currents.drop_partitions(table, replaced) %}
        {% do braze_currents.show_store(build_id) %}
    {% endif %}
    {% do braze_currents.set_properties(table, {'is_open': 0}) %}
{% endmacro %}


{% macro spark__rewrite_store(store, rows) %}
    {% set table = braze_currents.store_rows() %}
    {% set is_restating = store | string == 'braze_open_store' %}
    {% set rewritten = braze_currents.scratch('braze_rewritten', rows) %}
    {% set key = "concat(build_id, '/', cast(delivered_at as date))" %}
    {% set touched = braze_currents.distinct_values(key, rewritten) %}
    {% if touched %}
        {% set build_id = braze_currents.last_build_id() + (1 if is_restating else 0) %}
        {% set revision = braze_currents.properties(table).get('revision', 0) + 1 %}
        {% set columns = braze_currents.store_columns() | join(', ') %}
        {% set copies %}
            select {{ columns }} from {{ rewritten }}
            union all
            select {{ columns }} from {{ table }} as old
            left anti join {{ rewritten }} as new on old.build_id = new.build_id and old.delivery_id = new.delivery_id
            where old.revision < {{ revision }} and concat(old.build_id, '/', old.delivered_date) in ('{{ touched | join("', '") }}')
        {% endset %}
        {% do braze_currents.set_properties(table, {'is_open': 1}) %}
        {% do braze_currents.clear_store('revision = ' ~ revision) %}
        {% do adapter.execute(braze_currents.store_rows_sql(revision, copies)) %}
        {% do braze_currents.renew_lock() %}
        {% do braze_currents.set_properties(table, {'revision': revision, 'revised_by': build_id}) %}
        {% do braze_currents.show_store(build_id, 'temporary view braze_open_store') if is_restating else braze_currents.close_store(build_id) %}
    {% endif %}
{% endmacro %}


{# Points a view at the rows that count as of a build. Returns the partitions that a later revision has replaced. #}
{% macro show_store(build_id, view=none) %}
    {% set table = braze_currents.store_rows() %}
    {% set revision = braze_currents.properties(table).get('revision', 0) %}
    {% set partitions = [] %}
    {% for row in braze_currents.fetch('show partitions ' ~ table) if revision %}
        {% set values = modules.re.findall('=([^/]+)', row.partition) %}
        {% do partitions.append({'revision': values[0] | int, 'build_id': values[1], 'delivered_date': values[2]}) %}
    {% endfor %}
    {% set seen, replaced, names = {}, [], [] %}
    {% for partition in partitions | selectattr('revision', '<=', revision) | sort(attribute='revision', reverse=true) %}
        {% if seen.setdefault((partition.build_id, partition.delivered_date), partition.revision) != partition.revision %}
            {% do replaced.append(partition) %}
            {% do names.append(partition.values() | join('/')) %}
        {% endif %}
    {% endfor %}
    {% set sql %}
        create or replace {{ view or 'view ' ~ braze_currents.store_relation() }} as
        select {{ braze_currents.store_columns() | join(', ') }} from {{ table }}
        where build_id <= {{ build_id }} and revision <= {{ revision }}
        {%- if replaced %} and concat_ws('/', revision, build_id, delivered_date) not in ('{{ names | join("', '") }}'){% endif %}
    {% endset %}
    {% do adapter.execute(sql) %}
    {{ return(replaced) }}
{% endmacro %}


{# Overwriting with no rows deletes all under a partition's folder, even files that a killed write never registered. #}
{% macro clear_store(partition) %}
    {% set columns = dict(braze_currents.store_columns(), delivered_date='date') %}
    {% do columns.pop('build_id') if 'build_id' in partition %}
    {% set rest = ', delivered_date' if 'build_id' in partition else ', build_id, delivered_date' %}
    {% do adapter.execute('insert overwrite ' ~ braze_currents.store_rows() ~ ' partition (' ~ partition ~ rest ~ ') by name ' ~ braze_currents.no_rows(columns)) %}
{% endmacro %}


{% macro last_build_id() %}
    {{ return(braze_currents.fetch_one('select coalesce(max(build_id), 0) as build_id from ' ~ braze_currents.ledger('builds')).build_id) }}
{% endmacro %}


{# Erasure touches nearly every partition, so its rewrites are gathered into one every `purge_days`. #}
{% macro spark__purge_store(store, rows, work) %}
    {% set purged_on = braze_currents.properties(braze_currents.store_rows()).purged_on %}
    {% set today = work.as_of.date() %}
    {% if not purged_on or work.is_redefined or (today - modules.datetime.date.fromisoformat(purged_on)).days >= braze_currents.setting('purge_days') %}
        {% do braze_currents.rewrite_store(store, rows) %}
        {% do braze_currents.set_properties(braze_currents.store_rows(), {'purged_on': today, 'purged_by': work.build_id}) %}
    {% endif %}
{% endmacro %}


{% macro spark__is_purged(build_column) %}
    {% set is_built = execute and braze_currents.is_built(braze_currents.store_rows()) %}
    {{ return(build_column ~ ' <= ' ~ (braze_currents.properties(braze_currents.store_rows()).get('purged_by', 0) if is_built else 0)) }}
{% endmacro %}
