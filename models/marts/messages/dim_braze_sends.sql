with names as (

    select * from {{ ref('int_braze_campaign_names') }}

)

select
    messages.event_id,
    messages.customer_id,
    messages.app_group_id,
    messages.channel,
    messages.source_id,
    messages.variation_id,
    variations.part_name as variation_name,
    messages.step_id,
    steps.part_name as step_name,
    messages.dispatch_id,
    messages.send_date,
    messages.sent_at,
    messages.delivered_at,
    messages.bounced_at,
    messages.opened_at,
    messages.clicked_at,
    messages.unsubscribed_at,
    messages.marked_spam_at
from {{ ref('int_braze_messages') }} as messages
left join names as variations
    on messages.source_id = variations.source_id and messages.variation_id = variations.part_id and variations.part = 'variation'
left join names as steps on messages.source_id = steps.source_id and messages.step_id = steps.part_id and steps.part = 'step'
