-- A Purchase, or an order with no id or no customer, stands alone.
with keyed as (

    select
        purchases.*,
        facts.order_id,
        case
            when purchases.order_key is null or purchases.customer_id is null then purchases.event_type || ' ' || purchases.event_id
            else purchases.order_key
        end as own_key
    from {{ ref('int_braze_report_purchases') }} as purchases
    inner join {{ ref('fct_braze_purchases') }} as facts on purchases.event_type = facts.event_type and purchases.event_id = facts.event_id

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
        max(order_id) as order_id,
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
    event_type,
    event_id,
    order_id,
    customer_id,
    app_group_id,
    case
        when cancelled_at is not null then 'cancelled'
        when refunded_at is null then 'placed'
        when has_one_currency and refunded_amount >= placed_amount then 'refunded'
        when not has_one_currency and reporting_refunded_amount >= reporting_placed_amount then 'refunded'
        else 'partly_refunded'
    end as status,
    placed_at,
    refunded_at,
    cancelled_at,
    currency,
    placed_amount,
    case when has_one_currency then refunded_amount end as refunded_amount,
    case when has_one_currency then cast(placed_amount - refunded_amount as {{ braze_currents.type_decimal(38) }}) end as net_amount,
    reporting_placed_amount,
    reporting_refunded_amount,
    cast(reporting_placed_amount - reporting_refunded_amount as {{ braze_currents.type_decimal(38) }}) as reporting_net_amount
from orders
