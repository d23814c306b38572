{# The record's tables, from format 1 to format 2. #}

{# `set type ... using` fills a new column without holding the whole table's changes in memory, as an update would. #}
{% macro migrate_columns() %}
    {% set store = braze_currents.own_relation('stg_braze_event_store') %}
    {% set builds = braze_currents.fetch_one("select string_agg(cast(built_at as text), ',' order by build_id) as times from "
        ~ braze_currents.own_relation('stg_braze_builds')) %}
    {% set field = "case when contains(fields, '\"{0}\"') then nullif(nullif(json_extract_string(fields, '/{0}'), ''), '[REDACTED]') end" %}
    {% set reason = field.format('suspected_bot_click_reason') %}
    {% for table, column, type, value in [
        (store, 'loaded_at', 'timestamp', "cast(cast('[" ~ builds.times ~ "]' as timestamp[])[build_id] as timestamp)"),
        (store, 'order_key', 'text', 'case when ' ~ braze_currents.format_1_is_order() ~ ' then ' ~ braze_currents.format_1_order_key() ~ ' end'),
        (store, 'suspected_bot_click_reason', 'text', "nullif(nullif(nullif(" ~ reason ~ ", '[]'), '{}'), 'null')"),
        (store, 'button_action_type', 'text', field.format('button_action_type')),
        (store, 'subscription_group_id', 'text', field.format('subscription_group_id')),
        (braze_currents.own_relation('stg_braze_files'), 'is_unreachable', 'boolean', "coalesce(error like 'cannot be %', false)"),
        (braze_currents.own_relation('stg_braze_days'), 'excluded_count', 'bigint', '0'),
        (braze_currents.own_relation('stg_braze_seals'), 'changed_at', 'timestamp', 'null'),
    ] %}
        {% do adapter.execute('alter table ' ~ table ~ ' add column ' ~ column ~ ' ' ~ type) %}
        {% do adapter.execute('alter table ' ~ table ~ ' alter column ' ~ column ~ ' set type ' ~ type ~ ' using ' ~ value) %}
    {% endfor %}
{% endmacro %}


{% macro format_1_is_order() -%}
    event_type = 'users.behaviors.CustomEvent' and not has_bad_json
    and name in ('ecommerce.order_placed', 'ecommerce.order_refunded', 'ecommerce.order_cancelled')
{%- endmacro %}


{% macro format_1_order_key() -%} md5(nullif(json_extract_string(properties, '/order_id'), '')) {%- endmacro %}


{#
    The upgrade is a build of its own, which stores nothing. Format 1 did not record when its merges changed, and
    retyping can add some, so this one says that they may have: the guards then hold earlier days to their seals.
#}
{% macro migrate_builds() %}
    {% set builds = braze_currents.own_relation('stg_braze_builds') %}
    {% set sql %}
        create or replace table {{ builds }} as
        select
            build_id, 2 as format_version, source_kind, built_at, as_of, first_date, open_from, restated_from,
            coalesce(changed_from, open_from) as changed_from,
            rates_changed_from as inputs_changed_from,
            cast(null as date) as merges_changed_from,
            case when is_redefined then built_at end as resent_at,
            settings, stored_count, late_count, late_from, silent_feed, silent_since
        from {{ builds }}
        order by build_id;

        insert into {{ builds }}
        select * replace (
            build_id + 1 as build_id, null as restated_from, open_from as changed_from, null as inputs_changed_from,
            first_date as merges_changed_from, null as resent_at, 0 as stored_count, 0 as late_count, null as late_from
        )
        from {{ builds }}
        order by build_id desc limit 1
    {% endset %}
    {% do adapter.execute(sql) %}
{% endmacro %}


{# Format 1 kept the user's tables as last read, and the copy before. Erasure needs the merges of both. #}
{% macro migrate_inputs(build) %}
    {% set inputs, owners = braze_currents.own_relation('stg_braze_inputs'), braze_currents.own_relation('stg_braze_past_owners') %}
    {% set paths = braze_currents.format_1_merge_paths() %}
    {% set sql %}
        create or replace table {{ inputs }} as
        with copies as (
            select *, cast(null as text) as kind, cast(null as text) as value
            from {{ braze_currents.format_1_table('braze_inputs') }}
            where build_id = {{ build.inputs_build_id }} or input = 'braze_historical_merges'
        )
        select
            {{ braze_currents.input_row_key('copies') }} as row_key,
            input, user_id, orphaned_by_id, merged_at, external_id_hash, app_group_id, currency, rate_date, rate,
            figure_date, sessions, purchases, kind, value,
            arg_min(line, (-build_id, line)) as line,
            cast(null as text) as note,
            min(build_id) as added_build_id,
            case when max(build_id) < {{ build.inputs_build_id }} then {{ build.inputs_build_id }} end as removed_build_id
        from copies
        group by all;

        create or replace table {{ owners }} as
        with removed as (select user_id, orphaned_by_id from {{ inputs }} where removed_build_id is not null)
        select user_id, into_id as customer_id from {{ paths }}
        union distinct
        select user_id, orphaned_by_id from removed
        union distinct
        select removed.user_id, paths.into_id from removed inner join {{ paths }} as paths on removed.orphaned_by_id = paths.user_id
    {% endset %}
    {% do adapter.execute(sql) %}
    {% do adapter.cache_added(inputs) %}
    {% do adapter.cache_added(owners) %}
{% endmacro %}
