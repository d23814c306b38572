{# What braze_by_day does for the snapshot alone. #}

{% macro snapshot_kept_from(work) %}
    {% set days = braze_currents.setting('snapshot_retention_days') %}
    {{ return([
        work.first_date, braze_currents.date_setting('snapshot_start_date'), days and work.open_from - modules.datetime.timedelta(days),
    ] | select | max) }}
{% endmacro %}


{# A new feature is null on the days that are already closed. #}
{% macro add_new_columns(table, sql) %}
    {% set have = adapter.get_columns_in_relation(table) | map(attribute='name') | list %}
    {% for column in adapter.get_columns_in_relation(braze_currents.shape_of(sql)) if column.name not in have %}
        {% do adapter.execute('alter table ' ~ table ~ ' add column ' ~ braze_currents.identifier(column.name) ~ ' ' ~ column.dtype) %}
    {% endfor %}
{% endmacro %}


{% macro shape_of(sql) %}
    {% set name = braze_currents.scratch('braze_shape', 'select * from (\n' ~ sql ~ '\n) as shape limit 0') %}
    {{ return(api.Relation.create(identifier=name).include(database=false, schema=false)) }}
{% endmacro %}
