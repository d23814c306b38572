{%- set plan = braze_currents.new_plan() %}
{%- do braze_currents.compile_features(plan) %}

with {{ braze_currents.derived_events(plan, ref('int_braze_events')) }}

select
    {%- for name in plan.columns %}
    {{ name }},
    {%- endfor %}
    event_id,
    event_timestamp,
    time_ms,
    create_timestamp,
    known_at,
    user_id
from derived
