with rates as (

    select
        currency,
        rate,
        rate_date,
        coalesce(lead(rate_date) over (partition by currency order by rate_date), date '9999-12-31') as until_date
    from {{ ref('stg_braze_exchange_rates') }}

)

select
    orders.*,
    -- Null where an amount other than 0 has no rate on or before its date.
    cast(
        case
            when orders.amount = 0 or orders.currency = {{ braze_currents.text(braze_currents.setting('reporting_currency')) }}
                then orders.amount
            else round(orders.amount * rates.rate, 6)
        end as {{ braze_currents.type_decimal(28) }}
    ) as revenue,
    repeats.repeat_date is not null as is_repeat,
    repeats.repeat_date
from {{ ref('int_braze_orders') }} as orders
left join rates
    on
        orders.currency = rates.currency
        and cast(orders.event_timestamp as date) >= rates.rate_date
        and cast(orders.event_timestamp as date) < rates.until_date
left join {{ ref('int_braze_repeated_orders') }} as repeats on orders.event_id = repeats.event_id and orders.order_key is not null
