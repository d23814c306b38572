{# Plain Parquet tables, which have no transaction, DELETE or MERGE. recovery.sql finishes what a kill interrupts here. #}

{# A partitioned table is marked while it is written, so that the next build knows to mend it. #}
{% macro spark__begin() %}
    {% do braze_currents.renew_lock() if model.config.materialized != 'braze_view' %}
    {% do braze_currents.set_properties(braze_currents.ledger('progress'), {model.unique_id: 1}) if model.config.meta.day %}
{% endmacro %}


{% macro spark__commit() %}
    {% do braze_currents.set_properties(braze_currents.ledger('progress'), {model.unique_id: 0}) if model.config.meta.day %}
    {% do braze_currents.drop_scratch_tables() if model.config.materialized != 'braze_view' %}
{% endmacro %}


{% macro spark__table_names(database, schema) %}
    {% set path = [database, schema] | select | map('replace', '`', '``') | join('`.`') %}
    {{ return(braze_currents.fetch('show tables in `' ~ path ~ '`') | rejectattr('isTemporary') | map(attribute='tableName') | list) }}
{% endmacro %}


{# The table is registered before any file is written, so a kill leaves no folder that the catalog does not know. #}
{% macro spark__create_like(relation, query, partition) %}
    {% set columns = [] %}
    {% for column in braze_currents.fetch('describe query select * from (\n' ~ query ~ '\n) as shape') %}
        {% do columns.append(braze_currents.identifier(column.col_name) ~ ' ' ~ column.data_type) %}
    {% endfor %}
    {% do braze_currents.drop_table(relation) if relation.identifier | lower in braze_currents.table_names(none, relation.schema) %}
    {% do adapter.execute('create table ' ~ relation ~ ' (' ~ columns | join(', ') ~ ') using parquet' ~ (' partitioned by (' ~ partition ~ ')' if partition else '')) %}
{% endmacro %}


{# Emptied first: a kill between the catalog's drop and the folder's would leave files that block the name. #}
{% macro drop_table(relation) %}
    {% do adapter.execute('truncate table ' ~ relation) %}
    {% do adapter.execute('drop table ' ~ relation ~ ' purge') %}
{% endmacro %}


{% macro spark__create_view(relation, query) %}
    {% do adapter.execute('create or replace view ' ~ relation ~ ' as\n' ~ query) %}
{% endmacro %}


{% macro spark__scratch(name, query) %}
    {% set table = braze_currents.ledger('scratch__' ~ name) %}
    {% do braze_currents.create_like(table, query) %}
    {% do braze_currents.append(table, query) if not modules.re.search('limit 0\\s*$', query) %}
    {% do adapter.execute('create or replace temporary view ' ~ name ~ ' as select * from ' ~ table) %}
    {{ return(table | string) }}
{% endmacro %}


{% macro drop_scratch_tables() %}
    {% set store = braze_currents.store_relation() %}
    {% for name in braze_currents.table_names(none, store.schema) if name.startswith('braze_scratch__') %}
        {% do braze_currents.drop_table(store.incorporate(path={'identifier': name})) %}
    {% endfor %}
{% endmacro %}


{% macro spark__remove_rows(relation, condition) %}
    {% do braze_currents.rewrite_partitions(relation, condition) %}
{% endmacro %}


{% macro spark__replace_rows(relation, rows, key) %}
    {% do braze_currents.rewrite_partitions(relation, key ~ ' in (select ' ~ key ~ ' from ' ~ rows ~ ')', rows) %}
{% endmacro %}


{#
    Removes the matching rows and adds those of the table `added`. Only their partitions are touched. One that keeps no
    row is dropped. The others are first written whole to braze_kept, from where they can be put back any number of times.
#}
{% macro rewrite_partitions(relation, condition, added=none) %}
    {% set day = braze_currents.partition_column(relation) %}
    {% set part = "coalesce(cast(" ~ (day or 'null') ~ " as string), '__HIVE_DEFAULT_PARTITION__')" %}
    {% set touched = braze_currents.distinct_values(part, relation ~ ' where ' ~ condition) %}
    {% if not touched %}
        {% do braze_currents.append(relation, 'select * from ' ~ added) if added %}
        {{ return('') }}
    {% endif %}
    {% set gaining = braze_currents.distinct_values(part, added) if added else [] %}
    {% set kept = relation ~ ' where ' ~ part ~ " in ('" ~ (touched + gaining) | join("', '") ~ "') and not coalesce(" ~ condition ~ ', false)' %}
    {% set keeping = gaining + braze_currents.distinct_values(part, kept) %}
    {% if keeping %}
        {% set copy = braze_currents.ledger('kept') %}
        {% do braze_currents.create_like(copy, 'select * from ' ~ relation) %}
        {% do braze_currents.append(copy, 'select * from ' ~ kept) %}
        {% do braze_currents.append(copy, 'select * from ' ~ added) if added %}
        {% do braze_currents.set_properties(copy, {'copy_of': relation}) %}
        {% do braze_currents.put_back(copy) %}
    {% endif %}
    {% set emptied = [] %}
    {% for value in touched if value not in keeping %}
        {% do emptied.append({day: value}) %}
    {% endfor %}
    {% if day %}
        {% do braze_currents.drop_partitions(relation, emptied) %}
    {% elif emptied %}
        {% do adapter.execute('truncate table ' ~ relation) %}
    {% endif %}
{% endmacro %}


{% macro distinct_values(expression, source) %}
    {{ return(braze_currents.fetch('select distinct ' ~ expression ~ ' as found from ' ~ source) | map(attribute='found') | list) }}
{% endmacro %}


{% macro put_back(copy) %}
    {% set table = braze_currents.properties(copy).copy_of %}
    {% if table %}
        {% do adapter.execute('set spark.sql.sources.partitionOverwriteMode = dynamic') %}
        {% do adapter.execute('insert overwrite ' ~ table ~ ' by name select * from ' ~ copy) %}
        {% do adapter.execute('set spark.sql.sources.partitionOverwriteMode = static') %}
        {% do braze_currents.set_properties(copy, {'copy_of': ''}) %}
    {% endif %}
    {% do braze_currents.drop_table(copy) %}
{% endmacro %}


{% macro partition_column(relation) %}
    {% set names = braze_currents.fetch('describe table ' ~ relation) | map(attribute='col_name') | list %}
    {{ return(names[-1] if '# Partition Information' in names else none) }}
{% endmacro %}


{# Each of `partitions` is {column: value}. #}
{% macro drop_partitions(relation, partitions) %}
    {% for some in partitions | batch(500) %}
        {% set sql %}
            alter table {{ relation }} drop if exists
            {%- for partition in some %}
                partition ({% for column, value in partition.items() %}{{ column }} = '{{ value }}'{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
            {%- endfor %}
            purge
        {% endset %}
        {% do adapter.execute(sql) %}
    {% endfor %}
{% endmacro %}


{# Our notes on a table. The catalog changes them in one step, which makes them the switches that a commit needs. #}
{% macro properties(relation) %}
    {% set found = {} %}
    {% for row in braze_currents.fetch('show tblproperties ' ~ relation) if row.key.startswith('braze.') %}
        {% do found.update({row.key[6:]: row.value | int if row.value.isdigit() else row.value}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro set_properties(relation, values, kind='table') %}
    {% set pairs = [] %}
    {% for name, value in values.items() %}
        {% do pairs.append("'braze." ~ name ~ "' = " ~ braze_currents.text(value)) %}
    {% endfor %}
    {% do adapter.execute('alter ' ~ kind ~ ' ' ~ relation ~ ' set tblproperties (' ~ pairs | join(', ') ~ ')') %}
{% endmacro %}
