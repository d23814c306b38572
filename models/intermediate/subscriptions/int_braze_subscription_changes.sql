{{ config(
    materialized='braze_batches',
    meta={'strategy': 'days', 'day': 'known_date', 'batch_events': 20000000, 'lookups': [['user_id']]}
) }}

with changes as (

    select
        *,
        event_type = 'users.behaviors.subscriptiongroup.StateChange' as is_group
    from {{ ref('int_braze_events') }}
    where
        event_type in ('users.behaviors.subscription.GlobalStateChange', 'users.behaviors.subscriptiongroup.StateChange')
        and user_id is not null
        and subscription_status is not null
        and {{ braze_currents.in_batch('known_at') }}

)

select
    user_id,
    app_group_id,
    event_id,
    -- Braze writes whats_app on a group's change.
    coalesce(replace(lower(channel), '_', ''), case when not is_group then 'email' end) as channel,
    case when is_group then coalesce(subscription_group_id, '') end as subscription_group_id,
    lower(subscription_status) as state,
    event_timestamp as changed_at,
    {{ braze_currents.bytewise(braze_currents.sortable_time('event_timestamp', 'time_ms')) }} as time_order,
    cast(known_at as date) as known_date
from changes
