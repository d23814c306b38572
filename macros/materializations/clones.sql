{# Where an engine cannot clone a table, `dbt clone` leaves a view of production's. #}

{# It becomes a copy before it is written. #}
{% macro take_over_clone(view, table) %}
    {% set copy = make_intermediate_relation(table) %}
    {% do braze_currents.create_plain_table(copy, 'select * from ' ~ view) %}
    {% do adapter.drop_relation(view) %}
    {% do adapter.rename_relation(copy, table) %}
{% endmacro %}


{# The post-hook of our seeds. dbt refuses to seed where there is a view, so these are copied at once. #}
{% macro copy_cloned_seed() %}
    {% set found = execute and flags.WHICH == 'clone' and load_cached_relation(this) %}
    {% do braze_currents.take_over_clone(found, this.incorporate(type='table')) if found and found.is_view %}
{% endmacro %}


{# Replaces dbt's macro in this package's models. Cloning a Python model, dbt passes no `sql`. #}
{% macro get_create_view_as_sql(relation, sql) %}
    {{ return(dbt.get_create_view_as_sql(relation, sql or compiled_code)) }}
{% endmacro %}
