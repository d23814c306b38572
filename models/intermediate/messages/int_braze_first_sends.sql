{%- set key = ['customer_id', 'channel', 'step_or_source_id', 'message_key'] -%}

with sends as (

    select
        event_id,
        {{ key | join(', ') }},
        app_group_id,
        source_id,
        variation_id,
        step_id,
        dispatch_id,
        email_address,
        event_date as send_date,
        event_timestamp as sent_at
    from {{ ref('int_braze_campaign_events') }}
    where is_message and user_id is not null

),

-- The sends of one dispatch to one customer, as a push has for each device, are one message. The first stands for it.
ranked as (

    select
        channel,
        event_id,
        row_number() over (partition by {{ key | join(', ') }} order by sent_at, event_id) as place
    from sends
    where {{ braze_currents.may_repeat('sends', key) }}

)

select sends.*
from sends
left join ranked on sends.channel = ranked.channel and sends.event_id = ranked.event_id and ranked.place > 1
where ranked.event_id is null
