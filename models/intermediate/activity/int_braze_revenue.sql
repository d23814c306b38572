with rates as (

    select
        currency,
        rate,
        rate_date,
        coalesce(lead(rate_date) over (partition by currency order by rate_date), date '9999-12-31') as until_date
    from ({{ braze_currents.input_rows('braze_exchange_rates') }}) as given

)

select
    orders.event_type,
    orders.event_id,
    orders.event_timestamp,
    orders.known_at,
    orders.user_id,
    orders.app_id,
    orders.app_group_id,
    orders.order_kind as kind,
    orders.order_currency as currency,
    cast(
        case
            when orders.order_amount = 0 or orders.order_currency = {{ braze_currents.text(braze_currents.setting('reporting_currency')) }}
                then orders.order_amount
            else orders.order_amount * rates.rate
        end as decimal(28, 6)
    ) as revenue
from {{ ref('int_braze_events') }} as orders
left join rates
    on
        orders.order_currency = rates.currency
        and cast(orders.event_timestamp as date) >= rates.rate_date
        and cast(orders.event_timestamp as date) < rates.until_date
where orders.order_total is not null
