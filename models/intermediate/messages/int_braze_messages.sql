with outcomes as (

    select
        customer_id,
        channel,
        step_or_source_id,
        message_key,
        min(case when outcome = 'delivered' then event_timestamp end) as delivered_at,
        min(case when outcome = 'bounced' then event_timestamp end) as bounced_at,
        min(case when outcome = 'opened' then event_timestamp end) as opened_at,
        min(case when outcome = 'clicked' then event_timestamp end) as clicked_at,
        min(case when outcome = 'unsubscribed' then event_timestamp end) as unsubscribed_at,
        min(case when outcome = 'marked_spam' then event_timestamp end) as marked_spam_at
    from {{ ref('int_braze_outcomes') }}
    group by customer_id, channel, step_or_source_id, message_key

)

select
    sends.*,
    outcomes.delivered_at,
    outcomes.bounced_at,
    outcomes.opened_at,
    outcomes.clicked_at,
    outcomes.unsubscribed_at,
    outcomes.marked_spam_at
from {{ ref('int_braze_first_sends') }} as sends
left join outcomes
    on
        sends.customer_id = outcomes.customer_id
        and sends.channel = outcomes.channel
        and sends.step_or_source_id = outcomes.step_or_source_id
        and sends.message_key = outcomes.message_key
