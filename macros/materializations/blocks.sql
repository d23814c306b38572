{#
    A table of blocks. A build finds the stretches of each customer's time that changed, widens them to the blocks that
    they touch, and replaces those blocks from their events.
#}
{% materialization braze_blocks, default %}
    {{ return(braze_currents.derive(braze_currents.update_blocks)) }}
{% endmaterialization %}


{% macro update_blocks(table, sql, work) %}
    {% set block = fromyaml(model.config.meta.braze_block) %}
    {% set key = 'block_date' if block.by_day else 'block_key' if 'by_key' in block else none %}
    {% set erased = braze_currents.node_relation('int_braze_erased_profiles') %}
    {# The merges that the table was built under. A merge can be undone, and nothing else would remember it. #}
    {% set merged_then = braze_currents.ledger('block_merges_' ~ local_md5(model.unique_id)[:12]) %}
    {% set merged_now = 'select user_id, into_id from ' ~ braze_currents.node_relation('int_braze_merge_paths') ~ ' where is_survivor' %}

    {# A build that stops halfway can have lost blocks, so the next one must start again. #}
    {% do braze_currents.mark_progress(work, 0) if not work.is_new %}
    {% set moves = none if work.is_new else braze_currents.scratch('braze_moves', braze_currents.moved_profiles(merged_then, merged_now, erased, work.done_id)) %}

    {% for batch in braze_currents.batches(work.changed_from, none, braze_currents.setting('braze_block_batch_events')) %}
        {% set query = braze_currents.for_batch(sql, batch) %}
        {% if work.is_new and loop.first %}
            {% do braze_currents.append(table, query) %}
        {% else %}
            {% set recently = batch.first - modules.datetime.timedelta(2) %}
            {% set changes = braze_currents.block_changes(table, query, key, batch.first, moves if loop.first else none) %}
            {% set stretches = braze_currents.scratch('braze_stretches', braze_currents.block_stretches(table, changes, key, block.by_inactivity_seconds, recently)) %}
            {% do braze_currents.replace_stretches(table, query, key, stretches, braze_currents.literal(recently)) %}
        {% endif %}
        {% do braze_currents.end_batch() if not loop.last %}
    {% endfor %}

    {% do braze_currents.create_like(merged_then, merged_now) %}
    {% do braze_currents.append(merged_then, merged_now) %}
{% endmacro %}


{#
    Most customers' stretches are recent, and their events are found by date. The few that reach far back, by a merge
    or a wrong clock, are found by profile. One search for both would read all of history.
#}
{% macro replace_stretches(table, query, key, stretches, recently) %}
    {% set erased = braze_currents.node_relation('int_braze_erased_profiles') %}
    {% set paths = braze_currents.node_relation('int_braze_merge_paths') %}
    {% set touches = 'exists (select 1 from ' ~ stretches ~ ' where stretch_customer_id = customer_id and '
        ~ ('stretch_key = ' ~ key if key else '{0} between stretch_from and stretch_to') ~ ')' %}
    {# An erased customer's blocks are removed like any that moved, and it has no events to search for. #}
    {% set is_far = 'known_from < ' ~ recently ~ ' and stretch_customer_id not in (select user_id from ' ~ erased ~ ')' %}
    {% set bounds = braze_currents.fetch_one('select count(*) as stretches, min(case when ' ~ is_far
        ~ ' then known_from end) as far_from from ' ~ stretches) %}
    {% if bounds.stretches %}
        {% do braze_currents.remove_rows(table, '(started_at >= ' ~ recently ~ ' or customer_id in (select stretch_customer_id from '
            ~ stretches ~ ' where stretch_from < ' ~ recently ~ ')) and ' ~ touches.format('started_at')) %}
        {% set searches = ['derived.known_at >= ' ~ recently] %}
        {% if bounds.far_from %}
            {% set customers = 'select stretch_customer_id as user_id from ' ~ stretches ~ ' where ' ~ is_far %}
            {% set far = '(select user_id from ' ~ braze_currents.scratch('braze_far',
                customers ~ ' union select user_id from ' ~ paths ~ ' where into_id in (' ~ customers ~ ')') ~ ')' %}
            {% set searches = [
                searches[0] ~ ' and derived.user_id not in ' ~ far,
                'derived.known_at >= ' ~ braze_currents.literal(bounds.far_from) ~ ' and derived.user_id in ' ~ far,
            ] %}
        {% endif %}
        {% for search in searches %}
            {% do braze_currents.append(table, query.replace(braze_currents.in_search(), search).replace(braze_currents.in_stretch(), touches.format('event_timestamp'))) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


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
