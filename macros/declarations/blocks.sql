{# Returns the names that a block's own columns take. #}
{% macro check_block(label, block) %}
    {% set splits = ['by_day', 'by_key', 'by_inactivity_seconds'] %}
    {% do braze_currents.check_keys(label, block, ['event', 'where', 'aggregates'] + splits) %}
    {% do braze_currents.one_key_of(label, block, splits, true) %}
    {% do braze_currents.check_whole_number(label, block, 'by_inactivity_seconds', 366 * 86400) %}
    {% if block.get('by_day', true) is not true %}
        {% do braze_currents.refuse(label, 'by_day can only be true.') %}
    {% endif %}
    {{ return(['customer_id', 'block_date', 'block_key', 'started_at', 'ended_at', 'duration_seconds', 'event_count', 'is_deleted']) }}
{% endmacro %}


{% macro check_in_block(label, events, block_events) %}
    {% set custom = 'users.behaviors.CustomEvent' %}
    {% for event in events if event not in block_events and event != custom and (custom not in block_events or braze_currents.currents_types([event])) %}
        {% do braze_currents.refuse(label, "the block does not read '" ~ event ~ "'. Add it to the block's event.") %}
    {% endfor %}
{% endmacro %}


{# Gives an all_closed entry two columns: its `key`, and a `step` of 1 for an opening and -1 for a closing. #}
{% macro compile_closing(use, entry, used_by) %}
    {% set key = braze_currents.single_value(use, entry.key) if 'key' in entry else 'customer_id' %}
    {% do braze_currents.report_reads(use, used_by, braze_currents.is_event(use.events)) %}
    {% set step -%}
        case {% if 'key' in entry %}when {{ key }} is null then null{% endif %}
            when {{ braze_currents.is_event(braze_currents.event_list(use.label, entry, 'opens')) }} then 1
            when {{ braze_currents.is_event(braze_currents.event_list(use.label, entry, 'closes')) }} then -1 end
    {%- endset %}
    {% do entry.update({'key': key, 'step': braze_currents.derived_column(use.plan, step)}) %}
{% endmacro %}


{# The whole of a block model: one row per customer and block, under today's identities. See docs/features.md. #}
{% macro blocks() %}
    {%- set key = 'block_date' if 'by_day' in kwargs else 'block_key' if 'by_key' in kwargs else 'started_at' %}
    {%- do braze_currents.declare_table('block', kwargs, {
        'strategy': 'keys', 'key': ['customer_id', key], 'lookups': [['customer_id']], 'rebuild_on_restate': true,
        'batch_events': braze_currents.setting('braze_block_batch_events'),
    }) %}
    {%- if not execute %}{{ return('select 1') }}{% endif %}
    {%- set batch, plan = braze_currents.batch(), braze_currents.new_plan() %}
    {%- set block = braze_currents.compile_table(plan, 'block', model.name, kwargs) %}
    {%- set closings = block.aggregates | selectattr('step') | list %}
    {%- set is_update = batch.after_build_id or not batch.is_first %}
    {%- set gap = kwargs.by_inactivity_seconds %}

with customer_events as {{ braze_currents.inlined() }} (

    select
        coalesce(roots.into_id, events.user_id) as customer_id,
        events.*
    from {{ braze_currents.ref('braze_currents', 'int_braze_events') }} as events
    left join {{ braze_currents.ref('braze_currents', 'int_braze_merge_roots') }} as roots on events.user_id = roots.user_id
    where events.user_id is not null and events.create_timestamp < '{{ batch.end_date }}' and {{ braze_currents.is_event(plan.events) }}

),
{% if is_update %}
{{ braze_currents.block_stretches(plan, block, key, gap, batch) }},
{% endif %}
block_events as {{ braze_currents.computed_once() if plan.paths }} (

    select
        {%- for column in (plan.contributions | list + closings | map(attribute='step') | list + closings | map(attribute='key') | list + ['customer_id']) | unique %}
        {{ column }},
        {%- endfor %}
        {{ block.key }} as block_key,
        event_timestamp
    from ({{ braze_currents.derived_events(plan, 'searched' if is_update else 'customer_events') }}) as derived
    where
        {{ block.match if 'where' in kwargs else 'true' }} and {{ block.key }} is not null
        and not exists (
            select 1 from {{ braze_currents.ref('braze_currents', 'stg_braze_erased_profiles') }} as erased
            where erased.user_id = derived.customer_id
        )
        {%- if is_update %}
        and exists (
            select 1 from stretches
            where stretches.customer_id = derived.customer_id
                and {{ 'derived.event_timestamp between stretches.started_at and stretches.ended_at' if gap else 'stretches.block_key = ' ~ block.key }}
        )
        {%- endif %}

),
{% if gap %}
gaps as (

    select *, lag(event_timestamp) over (partition by customer_id order by event_timestamp) as previous_timestamp
    from block_events

),

-- The frame takes in events of the same second, so they share a block in whatever order they were sorted.
split as (

    select
        *,
        max(case when previous_timestamp is null or event_timestamp > previous_timestamp + {{ braze_currents.seconds(gap) }} then event_timestamp end)
            over (partition by customer_id order by event_timestamp) as block_start
    from gaps

),
{% endif %}
-- Counting back from the end, an opening has no closing where the openings outnumber them.
balanced as (

    select
        {%- for closing in closings %}
        sum({{ closing.step }}) over (
            partition by customer_id, {{ 'block_start' if gap else 'block_key' }}, {{ closing.key }} order by event_timestamp desc
        ) as unclosed_{{ loop.index }},
        {%- endfor %}
        *
    from {{ 'split' if gap else 'block_events' }}

),

blocks as (

    select
        customer_id,
        {%- if not gap %}
        block_key as {{ key }},
        {%- endif %}
        min(event_timestamp) as started_at,
        max(event_timestamp) as ended_at,
        cast(({{ braze_currents.to_micros('max(event_timestamp)') }} - {{ braze_currents.to_micros('min(event_timestamp)') }}) / 1000000 as bigint)
            as duration_seconds,
        count(*) as event_count
        {%- for entry in block.aggregates | rejectattr('step') %},
        {{ braze_currents.or_empty(entry, braze_currents.aggregated(entry)) }} as {{ braze_currents.own_column(entry.name) }}
        {%- endfor %}
        {%- for closing in closings %},
        coalesce(max(unclosed_{{ loop.index }}), 0) <= 0 as {{ braze_currents.own_column(closing.name) }}
        {%- endfor %}
    from balanced
    group by customer_id, {{ 'block_start' if gap else 'block_key' }}

)

{% if is_update -%}
select *, false as is_deleted from blocks
union all
select *, true as is_deleted from replaced
{%- else -%}
select * from blocks
{%- endif %}
{% endmacro %}
