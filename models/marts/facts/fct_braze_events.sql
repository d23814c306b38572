select
    {{ braze_currents.fact_keys() }},
    {{ braze_currents.shown_json() }} as properties
from {{ ref('int_braze_events') }}
