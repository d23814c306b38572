{# Queries for the stretches of time whose blocks a build must replace. #}

{# The profiles that changed customer or were erased since the table was built. #}
{% macro moved_profiles(merged_then, merged_now, erased, done_id) %}
    with merged_now as ({{ merged_now }}),
    profiles as (
        select user_id from {{ merged_then }}
        union select user_id from merged_now
        union select user_id from {{ erased }} where build_id > {{ done_id }}
    ),
    compared as (
        select
            profiles.user_id,
            coalesce(merged_then.into_id, profiles.user_id) as old_id,
            coalesce(merged_now.into_id, profiles.user_id) as new_id
        from profiles
        left join {{ merged_then }} as merged_then on profiles.user_id = merged_then.user_id
        left join merged_now on profiles.user_id = merged_now.user_id
    )
    select *, user_id in (select user_id from {{ erased }}) and new_id not in (select user_id from {{ erased }}) as is_reread
    from compared
    where old_id <> new_id or user_id in (select user_id from {{ erased }} where build_id > {{ done_id }})
{% endmacro %}


{#
    CTEs that end in `changes`: the batch's events, and the blocks that hold a moved profile's events, for its old
    customer and its new one. Blocks cannot stand for an erased profile's events, so those are read whole.
#}
{% macro block_changes(table, query, key, first, moves) %}
    {%- set has_rereads = moves and braze_currents.fetch('select user_id from ' ~ moves ~ ' where is_reread limit 1') %}
    {{ query.split(braze_currents.end_of_block_events())[0] }},
    changes as (
        select customer_id, {{ key ~ ',' if key }} event_timestamp as started_at, event_timestamp as ended_at, known_at
        from customer_events
        where create_timestamp >= {{ braze_currents.literal(first) }}
            {% if has_rereads %}or user_id in (select user_id from {{ moves }} where is_reread){% endif %}
        {%- if moves %}
        union all
        select heirs.new_id, {{ key ~ ',' if key }} started_at, ended_at, started_at
        from {{ table }} as blocks
        inner join (select old_id, new_id from {{ moves }} union select old_id, old_id from {{ moves }}) as heirs on blocks.customer_id = heirs.old_id
        {%- endif %}
    )
{% endmacro %}


{#
    One stretch per customer and key, or per customer and day, so that one wrong clock does not span a customer's history.
    No event is known before it happens, so `known_from` bounds the search for a stretch's events.
#}
{% macro block_stretches(table, changes, key, gap_seconds, recently) %}
    {{ changes }},
    touched as (
        select
            customer_id, {{ key or 'cast(started_at as date)' }} as stretch_key,
            min(started_at) as started_at, max(ended_at) as ended_at, min(known_at) as known_at
        from changes
        group by 1, 2
    ),
    blocks as (
        select * from {{ table }}
        {%- if key != 'block_key' %}
        where ended_at >= {{ braze_currents.literal(recently) }} - interval '{{ gap_seconds or 0 }}' second
            or customer_id in (select customer_id from touched where started_at < {{ braze_currents.literal(recently) }})
        {%- endif %}
    )
    select
        touched.customer_id as stretch_customer_id,
        touched.stretch_key,
        min(least(touched.started_at, blocks.started_at)) as stretch_from,
        max(greatest(touched.ended_at, blocks.ended_at)) as stretch_to,
        min(least(touched.known_at, blocks.started_at)) as known_from
    from touched
    left join blocks on touched.customer_id = blocks.customer_id and
        {% if key -%}
        touched.stretch_key = blocks.{{ key }}
        {%- else -%}
        blocks.started_at <= touched.ended_at + interval '{{ gap_seconds }}' second
        and blocks.ended_at >= touched.started_at - interval '{{ gap_seconds }}' second
        {%- endif %}
    group by 1, 2
{% endmacro %}
