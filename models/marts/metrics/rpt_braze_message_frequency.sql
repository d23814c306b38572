-- A push has a send for each device, but is one message to its customer.
with messages as (

    select
        profiles.customer_id,
        events.channel,
        min(events.event_timestamp) as messaged_at
    from {{ ref('fct_braze_messages') }} as events
    inner join {{ ref('dim_braze_profiles') }} as profiles on events.user_id = profiles.user_id
    where
        {{ braze_currents.is_exposure('events.channel', 'events.action') }}
        and profiles.customer_id in (select customers.customer_id from {{ ref('dim_braze_customers') }} as customers)
    group by
        profiles.customer_id,
        events.channel,
        events.canvas_step_id,
        coalesce(case when events.channel = 'pushnotification' then events.dispatch_id end, events.event_id)

),

spaced as (

    select
        messages.*,
        lag(messages.messaged_at) over (partition by messages.customer_id, messages.channel order by messages.messaged_at) as previous_at,
        {{ braze_currents.days_between('cast(messages.messaged_at as date)', 'build.open_from') }} as days_ago
    from messages
    cross join ({{ braze_currents.last_build_row() }}) as build

),

gaps as (

    select
        *,
        {{ braze_currents.hours_between('previous_at', 'messaged_at') }} as hours_between
    from spaced

)

select
    customer_id,
    channel,
    count(*) as messages,
    count(case when days_ago between 1 and 7 then 1 end) as messages_7d,
    count(case when days_ago between 1 and 30 then 1 end) as messages_30d,
    min(messaged_at) as first_message_at,
    max(messaged_at) as last_message_at,
    percentile_cont(0.5) within group (order by hours_between) as median_hours_between,
    min(hours_between) as min_hours_between
from gaps
group by customer_id, channel
