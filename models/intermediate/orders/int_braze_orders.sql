{{ config(materialized='braze_batches', meta={'strategy': 'days', 'day': 'known_date', 'batch_events': 20000000}) }}

select
    event_type,
    event_id,
    event_timestamp,
    known_at,
    cast(known_at as date) as known_date,
    user_id,
    app_id,
    app_group_id,
    order_key,
    order_kind as kind,
    order_amount as amount,
    order_currency as currency
from {{ ref('int_braze_events') }}
where
    event_type in ('users.behaviors.Purchase', 'users.behaviors.CustomEvent')
    and order_total is not null
    and {{ braze_currents.in_batch('known_at') }}
