{{ config(materialized='braze_by_day', meta={'day': 'known_date', 'profile': 'user_id', 'follows_rates': true}) }}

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
-- Each branch names one column, so that the batch's dates skip older sessions unread.
session_durations as (

    {% for later, condition in [('end', 'end_known_at >= start_known_at'), ('start', 'start_known_at > end_known_at')] -%}
    select
        user_id,
        {{ later }}_known_at as known_at,
        start_timestamp as event_timestamp,
        duration_seconds
    from {{ ref('int_braze_sessions') }}
    where {{ condition }} and duration_seconds is not null
    {{ 'union all' if not loop.last }}
    {% endfor %}

)

{{- braze_currents.roll_up_days(braze_currents.built_in_parts()) }}
