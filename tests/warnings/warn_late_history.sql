{% set messages %}
select
    late_count || ' of the ' || stored_count || ' new events came more than a day after their day closed, '
    || 'and were stamped on the first open day. To put them on their own days, build once with restate_from: '
    || late_from || '.' as message
from ({{ braze_currents.last_build_row() }}) as build
where late_count > stored_count * {{ braze_currents.setting('late_history_share') | float }}
{% endset %}
{{ braze_currents.warning(messages) }}
