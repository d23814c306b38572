-- Touches and purchases share one timeline, since a join on time would pair each of a customer's touches with each purchase.
with touches as (

    select
        *,
        row_number() over (partition by customer_id order by event_timestamp, event_id, event_type) as touch_number
    from {{ ref('int_braze_message_events') }}
    where outcome in ('opened', 'clicked')

),

purchases as (

    select * from {{ ref('int_braze_report_purchases') }}
    where kind = 'purchase'

),

timeline as (

    select
        customer_id,
        event_timestamp,
        0 as is_purchase,
        touch_number
    from touches

    union all

    select distinct
        customer_id,
        event_timestamp,
        1 as is_purchase,
        0 as touch_number
    from purchases

),

latest as (

    select
        customer_id,
        event_timestamp,
        is_purchase,
        max(touch_number) over (
            partition by customer_id
            order by event_timestamp, is_purchase
            rows between unbounded preceding and current row
        ) as touch_number
    from timeline

)

select
    purchases.event_type,
    purchases.event_id,
    purchases.event_timestamp as purchased_at,
    purchases.event_date as purchase_date,
    purchases.customer_id,
    purchases.app_group_id,
    purchases.reporting_amount,
    touches.event_id as touch_event_id,
    touches.event_timestamp as touched_at,
    touches.source_id,
    touches.channel,
    touches.send_event_id
from purchases
left join latest
    on purchases.customer_id = latest.customer_id and purchases.event_timestamp = latest.event_timestamp and latest.is_purchase = 1
left join touches
    on
        latest.customer_id = touches.customer_id
        and latest.touch_number = touches.touch_number
        and {{ braze_currents.hours_between('touches.event_timestamp', 'purchases.event_timestamp') }}
        <= {{ braze_currents.setting('attribution_window_hours') | int }}
