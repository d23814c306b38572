-- A campaign or Canvas is one experiment, and each experiment step is another. A Canvas's groups are all who entered, messaged or not.
with members as (

    select
        source_id,
        experiment_step_id,
        case when experiment_step_id is null then variation_id else path_id end as variation_id,
        is_control,
        customer_id,
        event_timestamp,
        row_number() over (partition by source_id, experiment_step_id, customer_id order by event_timestamp, event_id) as place
    from {{ ref('int_braze_campaign_events') }}
    where
        source_id is not null
        and customer_id is not null
        and (
            event_type in ('users.campaigns.EnrollInControl', 'users.canvas.Entry', 'users.canvas.experimentstep.SplitEntry')
            or (is_message and source_type = 'campaign')
        )

),

-- A step reports again what its Canvas reports. Either will do, since a Current may send only one of them.
conversions as (

    select
        source_id,
        customer_id,
        experiment_step_id,
        max(event_timestamp) as converted_at
    from {{ ref('int_braze_campaign_events') }}
    where (is_own_conversion or event_type = 'users.canvas.experimentstep.Conversion') and is_primary_goal
    group by source_id, customer_id, experiment_step_id

)

select
    members.source_id,
    members.experiment_step_id,
    members.variation_id,
    members.is_control,
    count(*) as customers,
    count(case when own.converted_at >= members.event_timestamp or copies.converted_at >= members.event_timestamp then 1 end) as converters
from members
left join conversions as own
    on members.source_id = own.source_id and members.customer_id = own.customer_id and own.experiment_step_id is null
left join conversions as copies
    on
        members.source_id = copies.source_id
        and members.customer_id = copies.customer_id
        and members.experiment_step_id = copies.experiment_step_id
-- A customer stays in the group that they entered first.
where members.place = 1
group by members.source_id, members.experiment_step_id, members.variation_id, members.is_control
