{{ config(
    materialized='braze_batches',
    meta={'strategy': 'days', 'day': 'known_date', 'batch_events': 20000000, 'lookups': [['user_id']]}
) }}
{%- set batch = braze_currents.batch() %}

-- A change that is dated in the future sets no state until its time comes.
with changes as {{ braze_currents.inlined() }} (

    select * from {{ ref('int_braze_subscription_changes') }}
    where changed_at <= {{ batch.clock }}

),

change_days as (

    select distinct
        user_id,
        known_date
    from changes
    where {{ braze_currents.in_batch('known_date') }}

),

latest as (

    select
        change_days.user_id,
        change_days.known_date,
        changes.channel,
        changes.subscription_group_id is not null as is_group,
        {{ braze_currents.value_of('max(changes.time_order || changes.state)') }} as state
    from change_days
    inner join changes on change_days.user_id = changes.user_id and change_days.known_date >= changes.known_date
    group by change_days.user_id, change_days.known_date, changes.channel, changes.subscription_group_id

),

-- SMS and WhatsApp consent is held by group: a profile is subscribed while any of its groups is.
channels as (

    select
        user_id,
        known_date,
        channel,
        case
            when channel not in ('sms', 'whatsapp') or not {{ dbt.bool_or('is_group') }} then max(case when not is_group then state end)
            when {{ dbt.bool_or("is_group and state = 'subscribed'") }} then 'subscribed'
            else 'unsubscribed'
        end as state
    from latest
    group by user_id, known_date, channel

)

select
    user_id,
    known_date,
    max(case when channel = 'email' then state end) as email_subscription_state,
    max(case when channel = 'push' then state end) as push_subscription_state,
    max(case when channel = 'sms' then state end) as sms_subscription_state,
    max(case when channel = 'whatsapp' then state end) as whatsapp_subscription_state
from channels
group by user_id, known_date
