{{ config(
    materialized='braze_batches',
    meta={'strategy': 'days', 'day': 'from_date', 'closed_only': true, 'batch_events': 20000000, 'follows_inputs': true}
) }}
{%- set batch = braze_currents.batch() %}

-- An order counts for a customer while it is known, theirs, and not known to be a repeat.
with owned as (

    select
        coalesce(owners.customer_id, orders.user_id) as customer_id,
        greatest(orders.known_date, coalesce(owners.from_date, orders.known_date)) as from_date,
        least(coalesce(orders.repeat_date, date '9999-12-31'), coalesce(owners.until_date, date '9999-12-31')) as until_date,
        cast(orders.event_timestamp as date) as order_date,
        count(case when orders.kind = 'purchase' then 1 end) as purchases,
        count(case when orders.kind = 'cancellation' then 1 end) as cancellations,
        count(*) - count(orders.revenue) as unrated,
        sum(orders.revenue) as revenue
    from {{ ref('int_braze_revenue') }} as orders
    left join {{ ref('int_braze_owners') }} as owners on orders.user_id = owners.user_id
    where orders.user_id is not null and orders.known_date < {{ batch.end }}
    group by 1, 2, 3, 4

),

-- A customer's figures change only when an order starts to count, or leaves the 30 days.
change_dates as (

    select
        customer_id,
        from_date as day
    from owned
    where {{ braze_currents.in_batch('from_date') }}

    union distinct

    select
        customer_id,
        {{ braze_currents.add_days('order_date', 30) }} as day
    from owned
    where {{ braze_currents.in_batch(braze_currents.add_days('order_date', 30)) }} and {{ braze_currents.add_days('order_date', 30) }} > from_date

),

counted as (

    select
        owned.*,
        change_dates.day,
        owned.order_date > {{ braze_currents.add_days('change_dates.day', -30) }} as is_in_30d
    from change_dates
    inner join owned
        on change_dates.customer_id = owned.customer_id and change_dates.day >= owned.from_date and change_dates.day < owned.until_date

)

select
    customer_id,
    day as from_date,
    cast(sum(case when is_in_30d then purchases else 0 end) as bigint) as purchases_30d,
    cast(sum(purchases) as bigint) as purchases_lifetime,
    max(case when purchases > 0 then order_date end) as last_purchase_date,
    cast(sum(case when is_in_30d then cancellations else 0 end) as bigint) as cancellations_30d,
    -- One amount with no exchange rate makes the sum unknown.
    case
        when sum(case when is_in_30d then unrated else 0 end) = 0
            then cast(sum(case when is_in_30d then revenue else 0 end) as {{ braze_currents.type_decimal(38) }})
    end as revenue_30d,
    case when sum(unrated) = 0 then cast(sum(revenue) as {{ braze_currents.type_decimal(38) }}) end as revenue_lifetime
from counted
group by customer_id, day
