{# The record's tables, from format 1 to format 2. #}

{# The columns that each table gains, as (name, type, value). #}
{% macro format_2_columns(builds) %}
    {% set times, fields, text = [], {}, dbt.type_string() %}
    {% for build in braze_currents.fetch('select built_at from ' ~ builds ~ ' order by build_id') %}
        {% do times.append(braze_currents.literal(build.built_at)) %}
    {% endfor %}
    {% for name in ['suspected_bot_click_reason', 'button_action_type', 'subscription_group_id'] %}
        {% set value = braze_currents.clean_text(braze_currents.json_text('fields', name)) %}
        {% do fields.update({name: 'case when contains(fields, ' ~ braze_currents.text(tojson(name)) ~ ') then ' ~ value ~ ' end'}) %}
    {% endfor %}
    {{ return({
        braze_currents.own_relation('stg_braze_event_store').identifier: [
            ('loaded_at', 'timestamp', braze_currents.list_item(braze_currents.list_of(times), 'build_id')),
            ('order_key', text, 'case when ' ~ braze_currents.format_1_is_order() ~ ' then ' ~ braze_currents.format_1_order_key() ~ ' end'),
            ('suspected_bot_click_reason', text, 'nullif(nullif(nullif(' ~ fields.suspected_bot_click_reason ~ ", '[]'), '{}'), 'null')"),
            ('button_action_type', text, fields.button_action_type),
            ('subscription_group_id', text, fields.subscription_group_id),
        ],
        'braze_files': [('is_unreachable', 'boolean', "coalesce(error like 'cannot be %', false)")],
        'braze_days': [('excluded_count', 'bigint', '0')],
        'braze_seals': [('changed_at', 'timestamp', 'null')],
    }) }}
{% endmacro %}


{# On DuckDB. `set type ... using` fills a new column without holding the whole table's changes in memory, as an update would. #}
{% macro add_format_2_columns(builds) %}
    {% for name, columns in braze_currents.format_2_columns(builds).items() %}
        {% for column, type, value in columns %}
            {% do adapter.execute('alter table ' ~ braze_currents.format_1_table(name) ~ ' add column ' ~ column ~ ' ' ~ type) %}
            {% do adapter.execute('alter table ' ~ braze_currents.format_1_table(name) ~ ' alter column ' ~ column ~ ' set type ' ~ type ~ ' using cast(' ~ value ~ ' as ' ~ type ~ ')') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro format_1_is_order() -%}
    event_type = 'users.behaviors.CustomEvent' and not has_bad_json
    and name in ('ecommerce.order_placed', 'ecommerce.order_refunded', 'ecommerce.order_cancelled')
{%- endmacro %}


{% macro format_1_order_key() -%} md5(nullif({{ braze_currents.json_text('properties', 'order_id') }}, '')) {%- endmacro %}


{#
    The upgrade is a build of its own, which stores nothing. Format 1 did not record when its merges changed, and
    retyping can add some, so this one says that they may have: the guards then hold earlier days to their seals.
#}
{% macro migrate_builds(builds, last) %}
    {% set sql %}
        select
            build_id, 2 as format_version, source_kind, built_at, as_of, first_date, open_from, restated_from,
            coalesce(changed_from, open_from) as changed_from,
            rates_changed_from as inputs_changed_from,
            cast(null as date) as merges_changed_from,
            case when is_redefined then built_at end as resent_at,
            settings, stored_count, late_count, late_from, silent_feed, silent_since
        from {{ builds }}
        union all
        select
            build_id + 1, 2, source_kind, built_at, as_of, first_date, open_from, null, open_from, null, first_date, null,
            settings, 0, 0, null, silent_feed, silent_since
        from {{ builds }}
        where build_id = {{ last.build_id }}
    {% endset %}
    {% do braze_currents.replace_table(braze_currents.own_relation('stg_braze_builds'), 'select * from ' ~ braze_currents.scratch('braze_kept', sql)) %}
{% endmacro %}


{# Format 1 kept the user's tables as last read, and the copy before. Erasure needs the merges of both. #}
{% macro migrate_inputs(build) %}
    {% set inputs, paths, no_text = braze_currents.own_relation('stg_braze_inputs'), braze_currents.format_1_merge_paths(), braze_currents.as_text('null') %}
    {% set rows %}
        with copies as (
            select *, {{ no_text }} as kind, {{ no_text }} as value
            from {{ braze_currents.format_1_table('braze_inputs') }}
            where build_id = {{ build.inputs_build_id }} or input = 'braze_historical_merges'
        )
        select
            {{ braze_currents.input_row_key('copies') }} as row_key,
            input, user_id, orphaned_by_id, merged_at, external_id_hash, app_group_id, currency, rate_date, rate,
            figure_date, sessions, purchases, kind, value,
            min(line) as line,
            {{ no_text }} as note,
            min(build_id) as added_build_id,
            case when max(build_id) < {{ build.inputs_build_id }} then {{ build.inputs_build_id }} end as removed_build_id
        from copies
        group by all
    {% endset %}
    {% set owners %}
        with removed as (select user_id, orphaned_by_id from {{ inputs }} where removed_build_id is not null)
        select user_id, into_id as customer_id from {{ paths }} as paths
        union distinct
        select user_id, orphaned_by_id from removed
        union distinct
        select removed.user_id, paths.into_id from removed inner join {{ paths }} as paths on removed.orphaned_by_id = paths.user_id
    {% endset %}
    {% do braze_currents.replace_table(inputs, rows) %}
    {% do braze_currents.replace_table(braze_currents.own_relation('stg_braze_past_owners'), owners) %}
{% endmacro %}
