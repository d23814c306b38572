-- A campaign or Canvas is one experiment, and each experiment step is another. A Canvas's groups are all who entered, messaged or not.
with events as (

    select
        source_id,
        experiment_step_id,
        case when experiment_step_id is null then variation_id else path_id end as variation_id,
        is_control,
        customer_id,
        event_timestamp,
        event_id,
        event_type in ('users.campaigns.EnrollInControl', 'users.canvas.Entry', 'users.canvas.experimentstep.SplitEntry')
        or (is_message and source_type = 'campaign') as is_entry,
        (is_own_conversion or event_type = 'users.canvas.experimentstep.Conversion') and is_primary_goal as is_goal
    from {{ ref('int_braze_campaign_events') }}
    where source_id is not null and customer_id is not null

),

-- A step reports again what its Canvas reports. Either will do, since a Current may send only one of them.
members as (

    select
        *,
        max(case when is_goal and experiment_step_id is null then event_timestamp end)
            over (partition by source_id, customer_id) as converted_at,
        max(case when is_goal then event_timestamp end) over (partition by source_id, customer_id, experiment_step_id) as step_converted_at,
        row_number() over (partition by source_id, customer_id, experiment_step_id, is_entry order by event_timestamp, event_id) as place
    from events
    where is_entry or is_goal

)

-- A customer stays in the group that they entered first.
select
    source_id,
    experiment_step_id,
    variation_id,
    is_control,
    count(*) as customers,
    count(case when converted_at >= event_timestamp or step_converted_at >= event_timestamp then 1 end) as converters
from members
where is_entry and place = 1
group by source_id, experiment_step_id, variation_id, is_control
