with earnings as (

    select
        channel,
        send_event_id,
        -- A touch whose message is not stored keeps its own source, so that the revenue here is all attributed revenue.
        case when send_event_id is null then source_id end as source_id,
        case when send_event_id is null then app_group_id end as app_group_id,
        count(*) as purchases,
        {{ braze_currents.whole_sum('reporting_amount') }} as revenue
    from {{ ref('rpt_braze_attribution') }}
    where touch_event_id is not null
    group by 1, 2, 3, 4

),

counted as (

    select
        messages.send_date,
        coalesce(messages.app_group_id, earnings.app_group_id) as app_group_id,
        coalesce(messages.source_id, earnings.source_id) as source_id,
        messages.variation_id,
        messages.step_id,
        coalesce(messages.channel, earnings.channel) as channel,
        count(messages.event_id) as messages,
        count(messages.delivered_at) as delivered,
        count(messages.bounced_at) as bounced,
        count(messages.opened_at) as opened,
        count(messages.clicked_at) as clicked,
        count(messages.unsubscribed_at) as unsubscribed,
        count(messages.marked_spam_at) as marked_spam,
        cast(coalesce(sum(earnings.purchases), 0) as bigint) as attributed_purchases,
        {{ braze_currents.whole_sum('case when earnings.purchases is null then 0 else earnings.revenue end') }} as attributed_revenue
    from {{ ref('int_braze_messages') }} as messages
    full outer join earnings on messages.channel = earnings.channel and messages.event_id = earnings.send_event_id
    group by 1, 2, 3, 4, 5, 6

),

names as (

    select * from {{ ref('int_braze_campaign_names') }}

)

select
    counted.*,
    campaigns.source_type,
    campaigns.source_name,
    variations.part_name as variation_name,
    steps.part_name as step_name,
    {{ braze_currents.share('counted.delivered', 'counted.messages') }} as delivery_rate,
    {{ braze_currents.share('counted.bounced', 'counted.messages') }} as bounce_rate,
    {{ braze_currents.share('counted.opened', 'counted.messages') }} as open_rate,
    {{ braze_currents.share('counted.clicked', 'counted.messages') }} as click_rate,
    {{ braze_currents.share('counted.unsubscribed', 'counted.messages') }} as unsubscribe_rate,
    {{ braze_currents.share('counted.marked_spam', 'counted.messages') }} as spam_rate
from counted
left join {{ ref('dim_braze_campaigns') }} as campaigns on counted.source_id = campaigns.source_id
left join names as variations
    on counted.source_id = variations.source_id and counted.variation_id = variations.part_id and variations.part = 'variation'
left join names as steps on counted.source_id = steps.source_id and counted.step_id = steps.part_id and steps.part = 'step'
