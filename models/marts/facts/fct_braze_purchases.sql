with orders as (

    select
        *,
        case when not has_bad_json then properties end as details
    from {{ ref('int_braze_events') }}
    where event_type in ('users.behaviors.Purchase', 'users.behaviors.CustomEvent') and order_total is not null

)

select
    orders.event_id,
    event_type,
    event_timestamp,
    create_timestamp,
    user_id,
    external_user_id,
    app_id,
    app_group_id,
    order_kind as kind,
    order_amount as amount,
    order_currency as currency,
    case when is_custom_event then {{ braze_currents.json_text('details', 'order_id') }} end as order_id,
    case
        when not is_custom_event then product_id
        when {{ braze_currents.json_text('details', ['products', 1]) }} is null
            then {{ braze_currents.json_text('details', ['products', 0, 'product_id']) }}
    end as product_id,
    app_id is null as is_phantom,
    repeats.repeat_date is not null as is_repeat,
    loaded_at
from orders
left join {{ ref('int_braze_repeated_orders') }} as repeats on orders.event_id = repeats.event_id and orders.order_key is not null
