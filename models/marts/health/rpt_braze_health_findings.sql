select
    topic,
    app_group_id,
    app_id,
    platform,
    found_count,
    total_count,
    share,
    threshold,
    setting_name,
    first_date,
    last_date,
    summary,
    first_step,
    case topic
        when 'orphans' then summary || ' Braze sees about 1%. ' || first_step || ' See rpt_braze_orphans, or raise '
        when 'external ids'
            then summary || ' One person may have two profiles. ' || first_step || ' See rpt_braze_external_id_styles, or raise '
        when 'session ends'
            then
                'Only ' || summary || ' Its durations are unreliable: Braze sees 98.72%. ' || first_step
                || ' See rpt_braze_session_ends, or lower '
        else summary || ' A join or filter on app_id loses them. ' || first_step || ' See rpt_braze_phantom_purchases, or raise '
    end || setting_name || '.' as message
from {{ ref('rpt_braze_health_checks') }}
where has_failed
