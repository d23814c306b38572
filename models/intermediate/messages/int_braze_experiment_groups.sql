-- A campaign or Canvas is one experiment, and each experiment step is another. A Canvas's groups are all who entered, messaged or not.
with entries as (

    select
        source_id,
        experiment_step_id,
        customer_id,
        case when experiment_step_id is null then variation_id else path_id end as variation_id,
        is_control,
        min(event_timestamp) as entered_at
    from {{ ref('int_braze_campaign_events') }}
    where
        source_id is not null
        and user_id is not null
        and (is_message or event_type in ('users.campaigns.EnrollInControl', 'users.canvas.Entry', 'users.canvas.experimentstep.SplitEntry'))
        and not (is_message and source_type = 'canvas')
    group by 1, 2, 3, 4, 5

),

-- A customer stays in the group that they entered first.
members as (

    select
        *,
        row_number() over (
            partition by source_id, experiment_step_id, customer_id
            order by entered_at asc, is_control asc, {{ braze_currents.bytewise('variation_id') }} asc nulls last
        ) as place
    from entries

),

goals as (

    select
        source_id,
        experiment_step_id,
        customer_id,
        max(event_timestamp) as converted_at
    from {{ ref('int_braze_campaign_events') }}
    where is_primary_goal and (is_own_conversion or event_type = 'users.canvas.experimentstep.Conversion')
    group by 1, 2, 3

)

-- A step reports again what its Canvas reports. Either will do, since a Current may send only one of them.
select
    members.source_id,
    members.experiment_step_id,
    members.variation_id,
    members.is_control,
    count(*) as customers,
    count(case when own.converted_at >= members.entered_at or of_step.converted_at >= members.entered_at then 1 end) as converters
from members
left join goals as own
    on members.source_id = own.source_id and members.customer_id = own.customer_id and own.experiment_step_id is null
left join goals as of_step
    on
        members.source_id = of_step.source_id
        and members.customer_id = of_step.customer_id
        and members.experiment_step_id = of_step.experiment_step_id
where members.place = 1
group by members.source_id, members.experiment_step_id, members.variation_id, members.is_control
