with rated as (

    select
        *,
        coalesce(experiment_step_id, '') as experiment,
        {{ braze_currents.share('converters', 'customers') }} as conversion_rate
    from {{ ref('int_braze_experiment_groups') }}

),

ranked as (

    select
        *,
        row_number() over (
            partition by source_id, experiment, is_control
            order by conversion_rate desc, customers desc, coalesce(variation_id, '') asc
        ) as place
    from rated

)

select
    own.source_id,
    campaigns.source_type,
    campaigns.source_name,
    campaigns.app_group_id,
    own.experiment_step_id,
    own.variation_id,
    names.part_name as variation_name,
    own.is_control,
    own.customers,
    own.converters,
    own.conversion_rate,
    control.conversion_rate as control_rate,
    own.conversion_rate - control.conversion_rate as lift,
    {{ braze_currents.lift_bound('own', 'control', -1) }} as lift_low,
    {{ braze_currents.lift_bound('own', 'control', 1) }} as lift_high,
    rival.variation_id as runner_up_id,
    own.conversion_rate - rival.conversion_rate as runner_up_lift,
    {{ braze_currents.lift_bound('own', 'rival', -1) }} as runner_up_lift_low,
    {{ braze_currents.lift_bound('own', 'rival', 1) }} as runner_up_lift_high
from ranked as own
inner join {{ ref('dim_braze_campaigns') }} as campaigns on own.source_id = campaigns.source_id
left join {{ ref('int_braze_campaign_names') }} as names
    on
        own.source_id = names.source_id
        and own.variation_id = names.part_id
        and names.part = case when own.experiment_step_id is null then 'variation' else 'path' end
left join {{ ref('int_braze_experiment_arms') }} as control
    on
        own.source_id = control.source_id
        and own.experiment = coalesce(control.experiment_step_id, '')
        and control.is_control
        and not own.is_control
-- The best of the others: the second for the leader, and the leader for the rest.
left join ranked as rival
    on
        own.source_id = rival.source_id
        and own.experiment = rival.experiment
        and rival.place = case when own.place = 1 then 2 else 1 end
        and not rival.is_control
        and not own.is_control
