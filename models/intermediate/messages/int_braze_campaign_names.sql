-- Braze leaves names off some events, and renames do not reach old ones.
with named as (

    select
        source_id,
        'variation' as part,
        variation_id as part_id,
        variation_name as part_name,
        event_timestamp
    from {{ ref('int_braze_campaign_events') }}
    where variation_id is not null

    union all

    select
        source_id,
        'step' as part,
        step_id as part_id,
        {{ braze_currents.json_text('fields', 'canvas_step_name') }} as part_name,
        event_timestamp
    from {{ ref('int_braze_campaign_events') }}
    where step_id is not null

    union all

    select
        source_id,
        'path' as part,
        {{ braze_currents.json_text('fields', 'experiment_split_id') }} as part_id,
        {{ braze_currents.json_text('fields', 'experiment_split_name') }} as part_name,
        event_timestamp
    from {{ ref('int_braze_campaign_events') }}
    where event_type = 'users.canvas.experimentstep.SplitEntry'

),

ranked as (

    select
        source_id,
        part,
        part_id,
        part_name,
        row_number() over (partition by source_id, part, part_id order by max(event_timestamp) desc, part_name desc) as place
    from named
    where part_name not in ('', '[REDACTED]')
    group by source_id, part, part_id, part_name

)

select
    source_id,
    part,
    part_id,
    part_name
from ranked
where place = 1
