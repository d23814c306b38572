{%- set ids = ['campaign_id', 'message_variation_id', 'canvas_id', 'canvas_variation_id', 'canvas_step_id'] -%}

with sources as (

    select distinct
        {%- for id in ids %}
        coalesce({{ id }}, '') as {{ id }},
        {%- endfor %}
        source_type,
        source_id,
        variation_id
    from {{ ref('int_braze_campaign_labels') }}

),

events as (

    select
        *,
        event_type in ('users.canvas.experimentstep.SplitEntry', 'users.canvas.experimentstep.Conversion') as is_of_experiment
    from {{ ref('int_braze_events') }}

)

select
    events.event_type,
    events.event_id,
    events.event_timestamp,
    {{ braze_currents.local_date('events.event_timestamp') }} as event_date,
    events.user_id,
    coalesce(profiles.customer_id, events.user_id) as customer_id,
    coalesce(events.app_group_id, profiles.app_group_id) as app_group_id,
    sources.source_type,
    sources.source_id,
    sources.variation_id,
    events.canvas_step_id as step_id,
    coalesce(events.canvas_step_id, sources.source_id, '') as step_or_source_id,
    case
        when events.is_of_experiment
            then coalesce({{ braze_currents.json_text('events.fields', 'experiment_step_id') }}, events.canvas_step_id, '(unknown)')
    end as experiment_step_id,
    case when events.is_of_experiment then {{ braze_currents.json_text('events.fields', 'experiment_split_id') }} end as path_id,
    events.message_channel as channel,
    events.message_action as action,
    events.dispatch_id,
    coalesce(events.dispatch_id, 'event ' || events.event_id) as message_key,
    events.is_message,
    events.is_outcome,
    case when events.is_human then events.message_outcome end as outcome,
    events.is_conversion as is_own_conversion,
    coalesce(events.conversion_behavior_index, 0) = 0 as is_primary_goal,
    events.event_type = 'users.campaigns.EnrollInControl' or coalesce(events.in_control_group, false) as is_control,
    events.email_address,
    events.fields
from events
left join {{ ref('int_braze_report_profiles') }} as profiles on events.user_id = profiles.user_id
left join sources
    on
        {%- for id in ids %}
        {{ 'and ' if not loop.first }}coalesce(events.{{ id }}, '') = sources.{{ id }}
        {%- endfor %}
-- Filtering before the joins makes DuckDB expect few events, and join the slow way round.
where coalesce(events.message_channel, sources.source_id, events.canvas_step_id) is not null
