select
    send_event_id as event_id,
    customer_id,
    channel,
    max(case when is_first_send then app_group_id end) as app_group_id,
    max(case when is_first_send then source_id end) as source_id,
    max(case when is_first_send then variation_id end) as variation_id,
    max(case when is_first_send then step_id end) as step_id,
    max(case when is_first_send then dispatch_id end) as dispatch_id,
    max(case when is_first_send then email_address end) as email_address,
    max(case when is_first_send then event_date end) as send_date,
    max(case when is_first_send then event_timestamp end) as sent_at,
    min(case when outcome = 'delivered' then event_timestamp end) as delivered_at,
    min(case when outcome = 'bounced' then event_timestamp end) as bounced_at,
    min(case when outcome = 'opened' then event_timestamp end) as opened_at,
    min(case when outcome = 'clicked' then event_timestamp end) as clicked_at,
    min(case when outcome = 'unsubscribed' then event_timestamp end) as unsubscribed_at,
    min(case when outcome = 'marked_spam' then event_timestamp end) as marked_spam_at
from {{ ref('int_braze_message_events') }}
where send_event_id is not null
group by send_event_id, customer_id, channel
