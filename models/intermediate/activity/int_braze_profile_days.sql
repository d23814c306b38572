{{ config(materialized='braze_by_day', meta={'day': 'known_date', 'profile': 'user_id', 'follows_rates': true}) }}

{%- set parts = braze_currents.feature_parts(braze_currents.all_features()) %}

with events as {{ braze_currents.inlined() }} (

    select
        *,
        {{ braze_currents.order_key('event_timestamp') }} as time_order,
        {{ braze_currents.order_key('event_timestamp', 'time_ms', by_id=false) }} as value_order
    from {{ ref('int_braze_events') }}

),

-- A merge names its survivor too, who may have no event of its own.
survivors as (

    select
        orphaned_by_id as user_id,
        known_at,
        event_timestamp,
        app_group_id,
        value_order
    from events
    where event_type = 'users.UserOrphan'

),

subscriptions as (

    select * from events
    where event_type = 'users.behaviors.subscription.GlobalStateChange'

),

orders as (

    select * from {{ ref('int_braze_revenue') }}

),

session_starts as (

    select
        user_id,
        start_known_at as known_at,
        start_timestamp as event_timestamp
    from {{ ref('int_braze_sessions') }}

),

-- A duration belongs to the day of its start, and is known once both start and end are.
session_durations as (

    select
        user_id,
        greatest(start_known_at, end_known_at) as known_at,
        start_timestamp as event_timestamp,
        duration_seconds
    from {{ ref('int_braze_sessions') }}
    where start_known_at is not null and duration_seconds is not null

),

declared as (  -- noqa: ST03

    select
        *,
        {{ braze_currents.order_key('event_timestamp') }} as time_order,
        {{ braze_currents.order_key('event_timestamp', 'time_ms') }} as change_order
    from {{ ref('int_braze_declared_events') }}

)

{%- for topic, own_parts in parts | groupby('topic') %},

{{ topic }}_parts as (
    {% for step in own_parts | sum(attribute='steps', start=[]) | unique %}
    select
        user_id,
        cast(known_at as date) as known_date,
        cast(event_timestamp as date) as event_date,
        event_timestamp > {{ braze_currents.build_clock() }} as is_future,
        {{ braze_currents.contributions(own_parts, step) }}
    from {{ step }}
    where {{ braze_currents.in_batch('known_at') }} and user_id is not null and {{ braze_currents.in_scope('user_id') }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
)
{%- endfor %}

{% for topic in parts | map(attribute='topic') | unique %}
select
    user_id,
    event_date,
    is_future,
    '{{ topic }}' as topic,
    {{ braze_currents.merge_parts(parts, topic) }},
    known_date
from {{ topic }}_parts
group by known_date, event_date, is_future, user_id
{{ 'union all' if not loop.last }}
{% endfor %}
