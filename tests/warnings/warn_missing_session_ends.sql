{% set messages %}
with week as (

    select
        app_id,
        platform,
        count(*) as sessions,
        {{ braze_currents.share('count(end_timestamp)', 'count(*)') }} as end_share
    from {{ ref('int_braze_sessions') }}
    where {{ braze_currents.in_last_week('start_timestamp', skip=braze_currents.settling_days()) }}
    group by app_id, platform

)

select
    'Only ' || {{ braze_currents.percent('end_share') }} || ' of the sessions of app ' || coalesce(app_id, '(none)') || ' on '
    || coalesce(platform, 'an unknown platform') || ' in the week before last have an end, so its durations are unreliable. '
    || 'Braze sees 98.72%. Call requestImmediateDataFlush right after a session opens, and check that the Current sends SessionEnd. '
    || 'See rpt_braze_session_ends, or lower min_session_end_share.' as message
from week
where sessions >= {{ braze_currents.fewest_to_judge() }} and end_share < {{ braze_currents.setting('min_session_end_share') | float }}
{% endset %}
{{ braze_currents.warning(messages) }}
