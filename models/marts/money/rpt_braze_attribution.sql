-- Touches and purchases share one timeline, since a join on time would pair each of a customer's touches with each purchase.
with timeline as (

    select
        false as is_purchase,
        event_type,
        event_id,
        event_timestamp,
        event_date,
        customer_id,
        app_group_id,
        cast(null as {{ braze_currents.type_decimal(28) }}) as reporting_amount,
        source_id,
        channel,
        send_event_id
    from {{ ref('int_braze_message_events') }}
    where outcome in ('opened', 'clicked')

    union all

    select
        true as is_purchase,
        event_type,
        event_id,
        event_timestamp,
        event_date,
        customer_id,
        app_group_id,
        reporting_amount,
        null as source_id,
        null as channel,
        null as send_event_id
    from {{ ref('int_braze_report_purchases') }}
    where kind = 'purchase'

),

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

-- Each touch shares its number with the purchases that follow it.
touched as (

    select
        *,
        max(case when not is_purchase then event_id end) over (partition by customer_id, touches_so_far) as touch_event_id,
        max(case when not is_purchase then event_timestamp end) over (partition by customer_id, touches_so_far) as touched_at,
        max(source_id) over (partition by customer_id, touches_so_far) as touch_source_id,
        max(channel) over (partition by customer_id, touches_so_far) as touch_channel,
        max(send_event_id) over (partition by customer_id, touches_so_far) as touch_send_event_id
    from numbered

),

purchases as (

    select
        *,
        {{ braze_currents.hours_between('touched_at', 'event_timestamp') }}
        <= {{ braze_currents.setting('attribution_window_hours') | int }} as is_attributed
    from touched
    where is_purchase

)

select
    event_type,
    event_id,
    event_timestamp as purchased_at,
    event_date as purchase_date,
    customer_id,
    app_group_id,
    reporting_amount,
    case when is_attributed then touch_event_id end as touch_event_id,
    case when is_attributed then touched_at end as touched_at,
    case when is_attributed then touch_source_id end as source_id,
    case when is_attributed then touch_channel end as channel,
    case when is_attributed then touch_send_event_id end as send_event_id
from purchases
