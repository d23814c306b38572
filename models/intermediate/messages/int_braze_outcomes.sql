with outcomes as {{ braze_currents.inlined() }} (

    select * from {{ ref('int_braze_campaign_events') }}
    where is_outcome and outcome is not null and user_id is not null

),

undispatched as (

    select distinct
        customer_id,
        channel,
        step_or_source_id,
        event_timestamp
    from outcomes
    where dispatch_id is null

),

-- They share one timeline with their messages, since a join on time would pair each message with each outcome.
timeline as (

    select
        customer_id,
        channel,
        step_or_source_id,
        min(event_timestamp) as event_timestamp,
        message_key
    from {{ ref('int_braze_campaign_events') }} as sends
    where is_message and exists (
        select 1 from undispatched
        where
            undispatched.customer_id = sends.customer_id
            and undispatched.channel = sends.channel
            and undispatched.step_or_source_id = sends.step_or_source_id
    )
    group by customer_id, channel, step_or_source_id, message_key

    union all

    select
        *,
        null as message_key
    from undispatched

),

numbered as (

    select
        *,
        count(message_key) over (
            partition by customer_id, channel, step_or_source_id
            order by event_timestamp asc, {{ braze_currents.bytewise('message_key') }} asc nulls last
            rows between unbounded preceding and current row
        ) as messages_so_far
    from timeline

),

-- Each message shares its number with the outcomes that follow it.
matched as (

    select
        *,
        max(message_key) over (partition by customer_id, channel, step_or_source_id, messages_so_far) as latest_message_key
    from numbered

)

select
    outcomes.event_type,
    outcomes.event_id,
    outcomes.event_timestamp,
    outcomes.customer_id,
    outcomes.channel,
    outcomes.source_id,
    outcomes.variation_id,
    outcomes.step_id,
    outcomes.step_or_source_id,
    outcomes.outcome,
    coalesce(outcomes.dispatch_id, matched.latest_message_key) as message_key
from outcomes
left join matched
    on
        outcomes.customer_id = matched.customer_id
        and outcomes.channel = matched.channel
        and outcomes.step_or_source_id = matched.step_or_source_id
        and outcomes.event_timestamp = matched.event_timestamp
        and matched.message_key is null
