-- RCS events named their step and variation, but not their Canvas, before Currents v10. Other events name both.
with steps as (

    select
        canvas_step_id,
        max(canvas_id) as canvas_id
    from {{ ref('int_braze_campaign_days') }}
    group by canvas_step_id

),

variations as (

    select
        canvas_variation_id,
        max(canvas_id) as canvas_id
    from {{ ref('int_braze_campaign_days') }}
    group by canvas_variation_id

),

found as (

    select
        days.*,
        coalesce(days.canvas_id, steps.canvas_id, variations.canvas_id) as found_canvas_id
    from {{ ref('int_braze_campaign_days') }} as days
    left join steps on days.canvas_step_id = steps.canvas_step_id
    left join variations on days.canvas_variation_id = variations.canvas_variation_id

),

typed as (

    select
        *,
        case when found_canvas_id is not null then 'canvas' when campaign_id is not null then 'campaign' end as source_type
    from found

)

select
    *,
    coalesce(found_canvas_id, campaign_id) as source_id,
    case when source_type = 'canvas' then canvas_name else campaign_name end as source_name,
    case when source_type = 'campaign' then message_variation_id else canvas_variation_id end as variation_id,
    case when source_type = 'campaign' then message_variation_name else canvas_variation_name end as variation_name
from typed
