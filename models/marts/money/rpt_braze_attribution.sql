with purchases as (

    select * from {{ ref('int_braze_report_purchases') }}
    where kind = 'purchase'

),

-- Touches and purchases share one timeline, since a join on time would pair each of a customer's touches with each purchase.
timeline as (

    select
        false as is_purchase,
        event_type,
        event_id,
        event_timestamp,
        customer_id,
        source_id,
        channel,
        step_or_source_id,
        message_key
    from {{ ref('int_braze_outcomes') }}
    where outcome in ('opened', 'clicked')

    union all

    select
        true as is_purchase,
        event_type,
        event_id,
        event_timestamp,
        customer_id,
        null as source_id,
        null as channel,
        null as step_or_source_id,
        null as message_key
    from purchases

),

-- Each touch shares its number with the purchases that follow it.
numbered as (

    select
        *,
        count(case when not is_purchase then 1 end) over (
            partition by customer_id
            order by event_timestamp, is_purchase, event_id, event_type
            rows between unbounded preceding and current row
        ) as touches_so_far
    from timeline

),

last_touches as (

    select
        bought.event_type as purchase_type,
        bought.event_id as purchase_id,
        touches.*
    from numbered as bought
    inner join numbered as touches on bought.customer_id = touches.customer_id and bought.touches_so_far = touches.touches_so_far
    where
        bought.is_purchase
        and not touches.is_purchase
        and {{ braze_currents.hours_between('touches.event_timestamp', 'bought.event_timestamp') }}
        <= {{ braze_currents.setting('attribution_window_hours') | int }}

)

select
    purchases.event_type,
    purchases.event_id,
    purchases.event_timestamp as purchased_at,
    purchases.event_date as purchase_date,
    purchases.customer_id,
    purchases.app_group_id,
    purchases.reporting_amount,
    last_touches.event_id as touch_event_id,
    last_touches.event_timestamp as touched_at,
    last_touches.source_id,
    last_touches.channel,
    messages.event_id as send_event_id
from purchases
left join last_touches on purchases.event_type = last_touches.purchase_type and purchases.event_id = last_touches.purchase_id
left join {{ ref('int_braze_first_sends') }} as messages
    on
        last_touches.customer_id = messages.customer_id
        and last_touches.channel = messages.channel
        and last_touches.step_or_source_id = messages.step_or_source_id
        and last_touches.message_key = messages.message_key
