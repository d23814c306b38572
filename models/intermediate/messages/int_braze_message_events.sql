-- Windows match outcomes to messages, since a join on time would pair each of a customer's messages with each outcome.
with dispatches as (

    select
        event_type,
        event_id,
        event_timestamp,
        event_date,
        customer_id,
        app_group_id,
        channel,
        source_id,
        variation_id,
        step_id,
        dispatch_id,
        is_message,
        outcome,
        email_address,
        first_value(case when is_message then event_id end) over (
            partition by customer_id, channel, coalesce(step_id, source_id), dispatch_id
            order by is_message desc, event_timestamp asc, event_id asc
            rows between unbounded preceding and current row
        ) as dispatch_event_id
    from {{ ref('int_braze_campaign_events') }}
    where customer_id is not null and (is_message or outcome is not null)

),

-- The sends of one dispatch to one customer, as a push has for each device, are one message.
marked as (

    select
        *,
        is_message and (dispatch_id is null or event_id = dispatch_event_id) as is_first_send
    from dispatches

),

numbered as (

    select
        *,
        count(case when is_first_send then 1 end) over (
            partition by customer_id, channel, coalesce(step_id, source_id)
            order by event_timestamp asc, is_message desc, event_id asc
            rows between unbounded preceding and current row
        ) as messages_so_far
    from marked

)

select
    *,
    case
        when dispatch_id is not null then dispatch_event_id
        else
            max(case when is_first_send then event_id end)
                over (partition by customer_id, channel, coalesce(step_id, source_id), messages_so_far)
    end as send_event_id
from numbered
