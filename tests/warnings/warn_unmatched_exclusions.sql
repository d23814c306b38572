{% set messages %}
select
    'Line ' || {{ braze_currents.as_text('line') }}
    || ' of braze_exclusions (' || kind || ') matches no event. Check its value for a slip or letter case. '
    || 'While the line stays, it covers events that arrive later.' as message
from {{ ref('rpt_braze_exclusions') }}
where event_count = 0
{% endset %}
{{ braze_currents.warning(messages) }}
