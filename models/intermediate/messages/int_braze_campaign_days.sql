{{ config(materialized='braze_batches', meta={'strategy': 'days', 'day': 'known_date', 'batch_events': 20000000}) }}
{%- set labels = [
    'campaign_id', 'campaign_name', 'message_variation_id', 'message_variation_name',
    'canvas_id', 'canvas_name', 'canvas_variation_id', 'canvas_step_id', 'app_group_id',
] %}

with events as (

    select
        *,
        event_type in ('users.canvas.experimentstep.SplitEntry', 'users.canvas.experimentstep.Conversion') as is_of_experiment
    from {{ ref('int_braze_events') }}
    where
        coalesce(campaign_id, message_variation_id, canvas_id, canvas_variation_id, canvas_step_id) is not null
        and {{ braze_currents.in_batch('known_at') }}

)

select
    cast(known_at as date) as known_date,
    {%- for label in labels %}
    {{ label }},
    {%- endfor %}
    case when canvas_variation_id is not null then {{ braze_currents.json_text('fields', 'canvas_variation_name') }} end as canvas_variation_name,
    case when canvas_step_id is not null then {{ braze_currents.json_text('fields', 'canvas_step_name') }} end as step_name,
    case when is_of_experiment then {{ braze_currents.json_text('fields', 'experiment_split_id') }} end as path_id,
    case when is_of_experiment then {{ braze_currents.json_text('fields', 'experiment_split_name') }} end as path_name,
    case when is_message then message_channel end as channel,
    case when app_group_id is null then user_id end as user_id,
    min(event_timestamp) as first_at,
    max(event_timestamp) as last_at
from events
group by {{ range(1, 17) | join(', ') }}
