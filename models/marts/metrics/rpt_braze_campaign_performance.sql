with totals as (

    select
        source_id,
        count(distinct case when is_message then customer_id end) as recipients,
        count(case when action = 'send' then 1 end) as sends,
        count(case when action = 'delivery' then 1 end) as deliveries,
        count(case when action = 'impression' then 1 end) as impressions,
        count(case when is_own_conversion then 1 end) as conversions
    from {{ ref('int_braze_campaign_events') }}
    group by source_id

),

-- A response whose message is not stored goes by its dispatch.
responses as (

    select
        source_id,
        outcome,
        event_timestamp,
        lag(event_timestamp) over (
            partition by source_id, customer_id, channel, outcome, variation_id, step_id, message_key
            order by event_timestamp
        ) as previous_at
    from {{ ref('int_braze_outcomes') }}
    where outcome in ('opened', 'clicked')

),

uniques as (

    select
        source_id,
        count(case when outcome = 'opened' then 1 end) as unique_opens,
        count(case when outcome = 'clicked' then 1 end) as unique_clicks
    from responses
    where previous_at is null or {{ braze_currents.hours_between('previous_at', 'event_timestamp') }} >= 7 * 24
    group by source_id

),

arms as (

    select * from {{ ref('int_braze_experiment_arms') }}
    where is_main_experiment

)

select
    campaigns.source_type,
    campaigns.source_id,
    campaigns.source_name,
    totals.recipients,
    totals.sends,
    totals.deliveries,
    totals.impressions,
    totals.conversions,
    coalesce(uniques.unique_opens, 0) as unique_opens,
    coalesce(uniques.unique_clicks, 0) as unique_clicks,
    coalesce(treated.customers, 0) as treated_customers,
    coalesce(treated.converters, 0) as treated_converters,
    coalesce(control.customers, 0) as control_customers,
    coalesce(control.converters, 0) as control_converters,
    treated.conversion_rate as treated_rate,
    control.conversion_rate as control_rate,
    treated.conversion_rate - control.conversion_rate as lift,
    {{ braze_currents.lift_bound('treated', 'control', -1) }} as lift_low,
    {{ braze_currents.lift_bound('treated', 'control', 1) }} as lift_high,
    treated.conversion_rate / nullif(control.conversion_rate, 0) - 1 as relative_lift,
    coalesce(treated.experiment_step_id, control.experiment_step_id) as experiment_step_id,
    campaigns.app_group_id
from {{ ref('dim_braze_campaigns') }} as campaigns
inner join totals on campaigns.source_id = totals.source_id
left join uniques on campaigns.source_id = uniques.source_id
left join arms as treated on campaigns.source_id = treated.source_id and not treated.is_control
left join arms as control on campaigns.source_id = control.source_id and control.is_control
