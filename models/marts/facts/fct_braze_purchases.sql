with orders as (

    select
        *,
        case when not has_bad_json then properties end as details
    from {{ ref('int_braze_events') }}
    where order_total is not null

)

select
    {{ braze_currents.fact_keys() }},
    order_kind as kind,
    order_amount as amount,
    order_currency as currency,
    case when is_custom_event then {{ braze_currents.json_text('details', 'order_id') }} end as order_id,
    case
        when not is_custom_event then product_id
        when {{ braze_currents.json_text('details', ['products', 1]) }} is null
            then {{ braze_currents.json_text('details', ['products', 0, 'product_id']) }}
    end as product_id,
    app_id is null as is_phantom
from orders
