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
