-- RCS events named their step and variation, but not their Canvas, before Currents v10. Other events name both.
with steps as (

    select
        canvas_step_id,
        max(canvas_id) as canvas_id
    from {{ ref('int_braze_events') }}
    where canvas_id is not null and canvas_step_id is not null
    group by canvas_step_id

),

variations as (

    select
        canvas_variation_id,
        max(canvas_id) as canvas_id
    from {{ ref('int_braze_events') }}
    where canvas_id is not null and canvas_variation_id is not null
    group by canvas_variation_id

),

events as (

    select
        events.*,
        coalesce(events.canvas_id, steps.canvas_id, variations.canvas_id) as found_canvas_id,
        events.event_type in ('users.canvas.experimentstep.SplitEntry', 'users.canvas.experimentstep.Conversion') as is_of_experiment
    from {{ ref('int_braze_events') }} as events
    left join steps on events.canvas_step_id = steps.canvas_step_id
    left join variations on events.canvas_variation_id = variations.canvas_variation_id
    where coalesce(events.message_channel, events.campaign_id, events.canvas_id, events.canvas_step_id) is not null

)

select
    events.event_type,
    events.event_id,
    events.event_timestamp,
    {{ braze_currents.local_date('events.event_timestamp') }} as event_date,
    events.user_id,
    profiles.customer_id,
    coalesce(events.app_group_id, profiles.app_group_id) as app_group_id,
    case when events.found_canvas_id is not null then 'canvas' when events.campaign_id is not null then 'campaign' end as source_type,
    coalesce(events.found_canvas_id, events.campaign_id) as source_id,
    case when events.found_canvas_id is null then events.campaign_name else events.canvas_name end as source_name,
    case
        when events.found_canvas_id is null and events.campaign_id is not null then events.message_variation_id
        else events.canvas_variation_id
    end as variation_id,
    case
        when events.found_canvas_id is null and events.campaign_id is not null then events.message_variation_name
        else {{ braze_currents.json_text('events.fields', 'canvas_variation_name') }}
    end as variation_name,
    events.canvas_step_id as step_id,
    case when events.canvas_step_id is not null then {{ braze_currents.json_text('events.fields', 'canvas_step_name') }} end as step_name,
    case
        when events.is_of_experiment
            then coalesce({{ braze_currents.json_text('events.fields', 'experiment_step_id') }}, events.canvas_step_id, '(unknown)')
    end as experiment_step_id,
    case when events.is_of_experiment then {{ braze_currents.json_text('events.fields', 'experiment_split_id') }} end as path_id,
    case when events.is_of_experiment then {{ braze_currents.json_text('events.fields', 'experiment_split_name') }} end as path_name,
    events.message_channel as channel,
    events.message_action as action,
    events.dispatch_id,
    events.is_message,
    case when events.is_human then events.message_outcome end as outcome,
    events.is_conversion as is_own_conversion,
    coalesce(events.conversion_behavior_index, 0) = 0 as is_primary_goal,
    events.event_type = 'users.campaigns.EnrollInControl' or coalesce(events.in_control_group, false) as is_control,
    events.email_address,
    events.fields
from events
left join {{ ref('int_braze_report_profiles') }} as profiles on events.user_id = profiles.user_id
