{%- set product = braze_currents.json_element('products') -%}

with purchases as (

    select
        purchases.event_type,
        purchases.event_id,
        purchases.event_timestamp,
        purchases.customer_id,
        purchases.app_group_id,
        purchases.currency,
        purchases.amount,
        events.loaded_at,
        events.product_id,
        events.is_custom_event,
        case when events.is_custom_event then events.properties end as details
    from {{ ref('int_braze_report_purchases') }} as purchases
    inner join {{ ref('int_braze_events') }} as events on purchases.event_type = events.event_type and purchases.event_id = events.event_id
    where
        events.event_type in ('users.behaviors.Purchase', 'users.behaviors.CustomEvent')
        and events.order_total is not null
        and (purchases.kind = 'purchase' or not events.is_custom_event)

),

items as (

    select
        purchases.event_type,
        purchases.event_id,
        cast({{ product.place }} as integer) as line_number,
        purchases.event_timestamp,
        purchases.loaded_at,
        purchases.customer_id,
        purchases.app_group_id,
        {{ braze_currents.json_text('purchases.details', 'order_id') }} as order_id,
        {{ braze_currents.json_text(product.item, 'product_id') }} as product_id,
        {{ braze_currents.json_text(product.item, 'product_name') }} as product_name,
        {{ braze_currents.json_text(product.item, 'variant_id') }} as variant_id,
        {{ braze_currents.try_cast(braze_currents.json_text(product.item, 'quantity'), 'decimal(18, 6)') }} as quantity,
        {{ braze_currents.try_cast(braze_currents.json_text(product.item, 'price'), 'decimal(18, 6)') }} as price,
        purchases.currency
    from purchases
    {{ braze_currents.join_json_elements('purchases.details', 'products', 'products') }}

)

select * from items

union all

-- Braze sends a quantity of three as three Purchase events.
select
    event_type,
    event_id,
    1 as line_number,
    event_timestamp,
    loaded_at,
    customer_id,
    app_group_id,
    null as order_id,
    product_id,
    null as product_name,
    null as variant_id,
    cast(1 as {{ braze_currents.type_decimal(18) }}) as quantity,
    amount as price,
    currency
from purchases
where not is_custom_event
