-- A Purchase, or an order with no id or no customer, stands alone.
with keyed as (

    select
        *,
        case when order_key is null or customer_id is null then event_type || ' ' || event_id else order_key end as own_key
    from {{ ref('int_braze_report_purchases') }}

),

ranked as (

    select
        *,
        row_number() over (
            partition by customer_id, own_key
            order by case when kind = 'purchase' then 0 else 1 end, event_timestamp, event_id
        ) as place
    from keyed

),

orders as (

    select
        customer_id,
        max(case when place = 1 then event_type end) as event_type,
        max(case when place = 1 then event_id end) as event_id,
        max(case when place = 1 then app_group_id end) as app_group_id,
        max(case when place = 1 then currency end) as currency,
        count(distinct case when amount <> 0 then coalesce(currency, '') end) <= 1 as has_one_currency,
        min(case when kind = 'purchase' then event_timestamp end) as placed_at,
        min(case when kind = 'refund' then event_timestamp end) as refunded_at,
        min(case when kind = 'cancellation' then event_timestamp end) as cancelled_at,
        {{ braze_currents.whole_sum("case when kind = 'purchase' then amount else 0 end") }} as placed_amount,
        {{ braze_currents.whole_sum("case when kind = 'refund' then -amount else 0 end") }} as refunded_amount,
        {{ braze_currents.whole_sum("case when kind = 'purchase' then reporting_amount else 0 end") }} as reporting_placed_amount,
        {{ braze_currents.whole_sum("case when kind = 'refund' then -reporting_amount else 0 end") }} as reporting_refunded_amount
    from ranked
    group by customer_id, own_key

)

select
    orders.event_type,
    orders.event_id,
    purchases.order_id,
    orders.customer_id,
    orders.app_group_id,
    case
        when orders.cancelled_at is not null then 'cancelled'
        when orders.refunded_at is null then 'placed'
        when orders.has_one_currency and orders.refunded_amount >= orders.placed_amount then 'refunded'
        when not orders.has_one_currency and orders.reporting_refunded_amount >= orders.reporting_placed_amount then 'refunded'
        else 'partly_refunded'
    end as status,
    orders.placed_at,
    orders.refunded_at,
    orders.cancelled_at,
    orders.currency,
    orders.placed_amount,
    case when orders.has_one_currency then orders.refunded_amount end as refunded_amount,
    case when orders.has_one_currency then cast(orders.placed_amount - orders.refunded_amount as decimal(38, 6)) end as net_amount,
    orders.reporting_placed_amount,
    orders.reporting_refunded_amount,
    cast(orders.reporting_placed_amount - orders.reporting_refunded_amount as decimal(38, 6)) as reporting_net_amount
from orders
inner join {{ ref('fct_braze_purchases') }} as purchases on orders.event_type = purchases.event_type and orders.event_id = purchases.event_id
