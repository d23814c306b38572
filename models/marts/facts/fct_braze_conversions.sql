select
    {{ braze_currents.fact_keys() }},
    campaign_id,
    campaign_name,
    message_variation_id,
    canvas_id,
    canvas_name,
    canvas_variation_id,
    canvas_step_id,
    conversion_behavior_index
from {{ ref('int_braze_events') }}
where is_conversion
