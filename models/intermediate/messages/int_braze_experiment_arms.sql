with arms as (

    select
        source_id,
        experiment_step_id,
        is_control,
        cast(sum(customers) as bigint) as customers,
        cast(sum(converters) as bigint) as converters
    from {{ ref('int_braze_experiment_groups') }}
    group by source_id, experiment_step_id, is_control

),

experiments as (

    select
        *,
        count(case when is_control then 1 end) over (partition by source_id, experiment_step_id) as control_arms,
        sum(customers) over (partition by source_id, experiment_step_id) as entrants
    from arms

)

-- Only the groups of one random draw can be compared. So a holdout is set against those who reached its step, not all who entered.
select
    source_id,
    experiment_step_id,
    is_control,
    customers,
    converters,
    {{ braze_currents.share('converters', 'customers') }} as conversion_rate,
    rank() over (
        partition by source_id
        order by control_arms desc, case when experiment_step_id is null then 0 else 1 end asc, entrants desc, experiment_step_id asc
    ) = 1 as is_main_experiment
from experiments
