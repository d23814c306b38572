{# The list of erased profiles, which only grows. Adding to it blanks their stored events in the same transaction. #}
{% materialization braze_erasures, default %}
    {{ return(braze_currents.derive(braze_currents.update_erasures)) }}
{% endmaterialization %}


{% macro update_erasures(table, sql, work) %}
    {# A changed list of requests is matched against all history, an unchanged one against the new events. #}
    {% set first = work.first_date if work.inputs_build_id > work.done_id else work.changed_from %}
    {% set query = braze_currents.for_batch(sql, {'first': first}) %}
    {% set erased = braze_currents.scratch('braze_erased', 'select user_id, external_id_hash, ' ~ work.build_id ~ ' as build_id from (\n' ~ query ~ '\n) as erased') %}
    {% do braze_currents.append(table, 'select * from ' ~ erased) %}

    {# Older events need looking at only if someone was newly erased, or include_pii may have changed. #}
    {% set is_whole = work.is_redefined or braze_currents.fetch('select 1 as found from ' ~ table ~ ' where build_id > ' ~ work.done_id ~ ' limit 1') %}
    {% do work.update({'purge_from': work.first_date if is_whole else work.changed_from}) %}
    {% set store = braze_currents.store_relation() %}
    {% set reasons = braze_currents.reasons_to_blank(table) %}
    {% set rows %}
        select
            {% for column in braze_currents.store_columns() if column not in braze_currents.payload_columns() and column not in ('is_blanked', 'unusable_time') %}{{ column }}, {% endfor %}
            true as is_blanked,
            cast(null as string) as unusable_time,
            {{ braze_currents.payload('true') }}
        from (
            {#- A search by one key skips the other columns of the rows that it passes over. One by either of two cannot. #}
            {%- for reason in reasons %}
            select * from {{ store }}
            where not is_blanked and create_timestamp >= {{ braze_currents.batch_start() }} and {{ reason }}
                {%- for earlier in reasons[:loop.index0] %} and not coalesce({{ earlier }}, false){% endfor %}
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ) as unblanked
    {% endset %}
    {% do braze_currents.purge_store(store, rows, work) %}
{% endmacro %}


{# A query for the profiles erased after a build, with all who share a customer with them if `whole_customers`. #}
{% macro erasure_scope(build_id, whole_customers) %}
    {% set erased = braze_currents.node_relation('int_braze_erased_profiles') %}
    {% set paths = braze_currents.node_relation('int_braze_merge_paths') %}
    with newly as (select user_id from {{ erased }} where build_id > {{ build_id }}),
    {%- if whole_customers %}
    upward as (select user_id from newly union select into_id from {{ paths }} where user_id in (select user_id from newly)),
    scope as (select user_id from upward union select user_id from {{ paths }} where into_id in (select user_id from upward))
    {%- else %}
    scope as (select distinct user_id from newly)
    {%- endif %}
    select user_id, user_id in (select user_id from {{ erased }}) as is_erased from scope
{% endmacro %}
