-- Braze does not list the values of progression_type, so a next step or a reason tells what happened.
with events as (

    select
        source_id,
        step_id,
        customer_id,
        event_timestamp,
        case
            when event_type = 'users.canvasstep.Progression' then nullif({{ braze_currents.json_text('fields', 'next_step_id') }}, '')
        end as next_step_id,
        case event_type
            when 'users.canvasstep.Progression' then nullif({{ braze_currents.json_text('fields', 'exit_reason') }}, '')
            when 'users.canvas.exit.MatchedAudience' then 'matched_audience'
            when 'users.canvas.exit.PerformedEvent' then 'performed_event'
        end as exit_reason
    from {{ ref('int_braze_campaign_events') }}
    where
        source_type = 'canvas'
        and user_id is not null
        and (step_id is not null or event_type = 'users.canvasstep.Progression')
        -- A Canvas's control group enters no step.
        and not (event_type = 'users.canvas.Entry' and is_control)

),

-- A customer who was sent on to a step has reached it, even if they are still waiting there.
sightings as (

    select
        source_id,
        step_id,
        customer_id,
        event_timestamp,
        next_step_id is not null and exit_reason is null as has_gone_on,
        exit_reason
    from events
    where step_id is not null

    union all

    select
        source_id,
        next_step_id as step_id,
        customer_id,
        event_timestamp,
        false as has_gone_on,
        null as exit_reason
    from events
    where next_step_id is not null and exit_reason is null

),

ranked as (

    select
        *,
        row_number() over (
            partition by source_id, step_id, customer_id
            order by case when exit_reason is null then 1 else 0 end asc, event_timestamp desc, exit_reason desc
        ) as place
    from sightings

)

select
    source_id,
    step_id,
    customer_id,
    {{ dbt.bool_or('has_gone_on') }} as has_gone_on,
    max(case when place = 1 then exit_reason end) as exit_reason
from ranked
group by source_id, step_id, customer_id
