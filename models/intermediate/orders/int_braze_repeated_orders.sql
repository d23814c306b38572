-- Refunds can be partial, so only placing or cancelling an order can be repeated.
with keyed as (

    select * from {{ ref('int_braze_orders') }}
    where order_key is not null and kind <> 'refund' and user_id is not null

),

-- Each copy of an order, under each customer that its profile has belonged to.
copies as (

    select
        keyed.event_id,
        keyed.order_key,
        keyed.kind,
        keyed.known_at,
        keyed.event_timestamp,
        coalesce(owners.customer_id, keyed.user_id) as customer_id,
        greatest(keyed.known_date, coalesce(owners.from_date, keyed.known_date)) as from_date,
        coalesce(owners.until_date, date '9999-12-31') as until_date
    from keyed
    left join {{ ref('int_braze_owners') }} as owners on keyed.user_id = owners.user_id
    where {{ braze_currents.may_repeat('keyed', ['order_key']) }}

),

compared as (

    select
        *,
        min(from_date) over (
            partition by customer_id, order_key, kind order by known_at, event_timestamp, event_id
            rows between unbounded preceding and 1 preceding
        ) as earlier_copy_date
    from copies

)

-- A copy is a repeat from the day on which it and an earlier one are known to be the same customer's.
select
    event_id,
    min(greatest(from_date, earlier_copy_date)) as repeat_date
from compared
where earlier_copy_date < until_date and from_date < until_date
group by event_id
