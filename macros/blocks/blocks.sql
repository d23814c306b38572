{#
    The whole of a block model: one row per customer and block, under today's identities. See docs/features.md.
    As compiled it covers all events. The materialization narrows it to the stretches that a build touches.
#}
{% macro blocks() %}
    {%- set plan = braze_currents.new_plan() %}
    {%- set block = braze_currents.compile_block(plan, model.name, kwargs) %}
    {%- do config(materialized='braze_blocks', meta={'braze_block': toyaml(kwargs)}) %}
    {%- set parts = braze_currents.feature_parts(block.features) %}
    {%- set key = block.key_name or 'block_start' %}

with {{ braze_currents.derived_events(plan, ref('braze_currents', 'int_braze_events')) }},

customer_events as (

    select
        coalesce(paths.into_id, derived.user_id) as customer_id,
        {%- if block.key_name %}
        {{ block.key }} as {{ key }},
        {%- endif %}
        derived.*
    from derived
    left join {{ ref('braze_currents', 'int_braze_merge_paths') }} as paths on derived.user_id = paths.user_id and paths.is_survivor
    where
        {{ block.match if 'where' in kwargs else 'true' }}
        and {{ block.key if block.key_name else 'true' }} is not null
        and derived.user_id is not null
        and {{ braze_currents.in_search() }}
        and derived.create_timestamp < {{ braze_currents.batch_end() }}
        and coalesce(paths.into_id, derived.user_id) not in (select user_id from {{ ref('braze_currents', 'int_braze_erased_profiles') }})

){{ braze_currents.end_of_block_events() }},

ordered as (

    select
        *,
        {{ braze_currents.order_key('event_timestamp') }} as time_order,
        {{ braze_currents.order_key('event_timestamp', 'time_ms') }} as change_order
    from customer_events
    where {{ braze_currents.in_stretch() }}

),

contributions as {{ braze_currents.computed_once() if block.key_name }} (

    select
        {{- braze_currents.contributions(parts, 'events') }}
        {%- for column in (block.closings | map(attribute='step') | list + block.closings | map(attribute='key') | list + [block.key_name]) | select | unique %}
        {{ column }},
        {%- endfor %}
        customer_id,
        event_timestamp
    from ordered

),

{% if not block.key_name -%}
gaps as (

    select
        *,
        lag(event_timestamp) over (partition by customer_id order by event_timestamp) as previous_timestamp
    from contributions

),

-- The frame takes in events of the same second, so they share a block in whatever order they were sorted.
split as (

    select
        *,
        max(
            case when previous_timestamp is null or {{ braze_currents.seconds_between('previous_timestamp', 'event_timestamp') }} > {{ kwargs.by_inactivity_seconds }}
                then event_timestamp end
        ) over (partition by customer_id order by event_timestamp) as block_start
    from gaps

),

{% endif -%}
-- Counting back from the end, an opening has no closing where the openings outnumber them.
balanced as (

    select
        {%- for closing in block.closings %}
        sum({{ closing.step }}) over (
            partition by customer_id, {{ key }}{{ ', ' ~ closing.key if closing.key }} order by event_timestamp desc
        ) as {{ closing.name }}__unclosed,
        {%- endfor %}
        *
    from {{ 'contributions' if block.key_name else 'split' }}

),

merged as (

    select
        customer_id,
        {{ key }},
        {%- if parts %}
        {{ braze_currents.merge_features(block.features) }},
        {%- endif %}
        {%- for closing in block.closings %}
        max({{ closing.name }}__unclosed) as {{ closing.name }}__unclosed,
        {%- endfor %}
        min(event_timestamp) as started_at,
        max(event_timestamp) as ended_at,
        count(*) as event_count
    from balanced
    group by customer_id, {{ key }}

)

select
    customer_id,
    {%- if block.key_name %}
    {{ key }},
    {%- endif %}
    started_at,
    ended_at,
    {{ braze_currents.seconds_between('started_at', 'ended_at') }} as duration_seconds,
    event_count
    {%- if parts %},{{ braze_currents.finish_features(block.features) }}{% endif %}
    {%- for closing in block.closings %},
    coalesce({{ closing.name }}__unclosed, 0) <= 0 as {{ braze_currents.identifier(closing.name) }}
    {%- endfor %}
from merged
{% endmacro %}


{% macro seconds_between(earlier, later) -%}
    cast(({{ braze_currents.to_micros(later) }} - {{ braze_currents.to_micros(earlier) }}) / 1000000 as bigint)
{%- endmacro %}


{# Markers for the materialization, like those of markers.sql. #}
{% macro end_of_block_events() -%} /* 'end of block events' */ {%- endmacro %}

{% macro in_search() -%} true /* 'search' */ {%- endmacro %}

{% macro in_stretch() -%} true /* 'stretch' */ {%- endmacro %}
