with stored as (

    select
        *,
        -- Hides at once what erasure has yet to blank in storage.
        not is_blanked and {{ braze_currents.must_be_blank(ref('int_braze_erased_profiles')) }} as is_hidden
    from {{ ref('stg_braze_event_store') }}
    where outcome = 'stored'

),

events as (

    select
        event_id,
        event_type,
        event_timestamp,
        create_timestamp,
        delivered_at,
        known_at,
        user_id,
        has_bad_json,
        {{ braze_currents.payload('is_hidden') }},
        case when event_type like 'users.messages.%' then lower(split_part(event_type, '.', 3)) end as message_channel,
        case when event_type like 'users.messages.%' then lower(split_part(event_type, '.', 4)) end as message_action
    from stored

)

select
    *,
    event_type = 'users.behaviors.CustomEvent' and not has_bad_json as is_custom_event,
    event_type like 'users.%.Conversion' as is_conversion,
    coalesce(lower(machine_open) = 'true', false) as is_machine_open,
    coalesce(is_suspected_bot_click, false) as is_bot_click,
    message_action in ('open', 'read') and coalesce(lower(machine_open) <> 'true', true) as is_human_open,
    message_action in ('click', 'shortlinkclick') and is_suspected_bot_click is not true as is_human_click,
    case
        when order_total is null then null
        when order_total < 0 or name = 'ecommerce.order_refunded' then 'refund'
        when name = 'ecommerce.order_cancelled' then 'cancellation'
        else 'purchase'
    end as order_kind,
    cast(
        order_total * case name when 'ecommerce.order_refunded' then -1 when 'ecommerce.order_cancelled' then 0 else 1 end
        as decimal(18, 6)
    ) as order_amount
from events
