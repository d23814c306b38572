with events as (

    select
        events.*,
        profiles.customer_id,
        case when events.canvas_id is null then 'campaign' else 'canvas' end as source_type,
        coalesce(events.canvas_id, events.campaign_id) as source_id,
        case when events.canvas_id is null then events.campaign_name else events.canvas_name end as source_name,
        {{ braze_currents.is_exposure('events.message_channel', 'events.message_action') }} as is_exposure,
        -- An experiment step reports again what its Canvas reports.
        events.event_type in ('users.campaigns.Conversion', 'users.canvas.Conversion') as is_own_conversion
    from {{ ref('int_braze_events') }} as events
    left join {{ ref('dim_braze_profiles') }} as profiles on events.user_id = profiles.user_id
    where coalesce(events.canvas_id, events.campaign_id) is not null

),

totals as (

    select
        source_type,
        source_id,
        max_by(source_name, case when source_name is not null then event_timestamp end) as source_name,
        count(distinct case when is_exposure then customer_id end) as recipients,
        count(case when message_action = 'send' then 1 end) as sends,
        count(case when message_action = 'delivery' then 1 end) as deliveries,
        count(case when message_action = 'impression' then 1 end) as impressions,
        count(case when is_own_conversion then 1 end) as conversions
    from events
    group by source_type, source_id

),

responses as (

    select
        source_type,
        source_id,
        is_human_open,
        event_timestamp,
        lag(event_timestamp) over (
            partition by
                source_type, source_id, coalesce(customer_id, event_id), message_channel, is_human_open,
                message_variation_id, canvas_variation_id, canvas_step_id, dispatch_id
            order by event_timestamp
        ) as previous_at
    from events
    where is_human_open or is_human_click

),

uniques as (

    select
        source_type,
        source_id,
        count(case when is_human_open then 1 end) as unique_opens,
        count(case when not is_human_open then 1 end) as unique_clicks
    from responses
    where previous_at is null or event_timestamp >= previous_at + interval 7 day
    group by source_type, source_id

),

-- A customer stays in the group that they entered first. A Canvas's groups are all who entered, messaged or not.
entries as (

    select
        source_type,
        source_id,
        customer_id,
        event_timestamp as entered_at,
        event_type = 'users.campaigns.EnrollInControl' or in_control_group is true as is_control
    from events
    where
        customer_id is not null
        and (event_type in ('users.campaigns.EnrollInControl', 'users.canvas.Entry') or (is_exposure and source_type = 'campaign'))
    qualify row_number() over (partition by source_type, source_id, customer_id order by event_timestamp, event_id) = 1

),

converters as (

    select
        source_type,
        source_id,
        customer_id,
        max(event_timestamp) as converted_at
    from events
    where is_own_conversion and coalesce(conversion_behavior_index, 0) = 0
    group by source_type, source_id, customer_id

),

arms as (

    select
        source_type,
        source_id,
        count(case when not entries.is_control then 1 end) as treated_customers,
        count(case when not entries.is_control and converters.converted_at >= entries.entered_at then 1 end) as treated_converters,
        count(case when entries.is_control then 1 end) as control_customers,
        count(case when entries.is_control and converters.converted_at >= entries.entered_at then 1 end) as control_converters
    from entries
    left join converters using (source_type, source_id, customer_id)  -- noqa: ST07
    group by source_type, source_id

),

joined as (

    select
        totals.*,
        coalesce(uniques.unique_opens, 0) as unique_opens,
        coalesce(uniques.unique_clicks, 0) as unique_clicks,
        {%- for column in ['treated_customers', 'treated_converters', 'control_customers', 'control_converters'] %}
        coalesce(arms.{{ column }}, 0) as {{ column }},
        {%- endfor %}
        {{ braze_currents.share('arms.treated_converters', 'arms.treated_customers') }} as treated_rate,
        {{ braze_currents.share('arms.control_converters', 'arms.control_customers') }} as control_rate
    from totals
    left join uniques on totals.source_type = uniques.source_type and totals.source_id = uniques.source_id
    left join arms on totals.source_type = arms.source_type and totals.source_id = arms.source_id

)

-- Newcombe's interval for a difference of two rates.
select
    *,
    treated_rate - control_rate as lift,
    treated_rate - control_rate - sqrt(
        power({{ braze_currents.wilson_margin('treated_rate', 'treated_customers', -1) }}, 2)
        + power({{ braze_currents.wilson_margin('control_rate', 'control_customers', 1) }}, 2)
    ) as lift_low,
    treated_rate - control_rate + sqrt(
        power({{ braze_currents.wilson_margin('treated_rate', 'treated_customers', 1) }}, 2)
        + power({{ braze_currents.wilson_margin('control_rate', 'control_customers', -1) }}, 2)
    ) as lift_high,
    treated_rate / nullif(control_rate, 0) - 1 as relative_lift
from joined
