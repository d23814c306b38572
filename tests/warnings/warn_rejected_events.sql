{% set messages %}
select
    {{ braze_currents.as_text('count(*)') }} || ' ' || event_type || ' rows: ' || reason || '. The first is in ' || min(file_path)
    || '. See rpt_braze_rejected_events.' as message
from {{ ref('rpt_braze_rejected_events') }}
where {{ braze_currents.is_unreported('build_id') }}
group by event_type, reason
{% endset %}
{{ braze_currents.warning(messages) }}
