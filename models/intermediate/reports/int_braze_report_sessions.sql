select
    sessions.session_id,
    sessions.user_id,
    sessions.customer_id,
    coalesce(sessions.app_group_id, profiles.app_group_id) as app_group_id,
    profiles.app_group_id as customer_app_group_id,
    sessions.app_id,
    sessions.platform,
    sessions.started_at,
    {{ braze_currents.local_date('sessions.started_at') }} as session_date,
    sessions.status = 'closed' as has_end,
    sessions.duration_seconds,
    sessions.flush_delay_seconds,
    sessions.is_first_session,
    coalesce(profiles.is_orphaned, false) as is_orphaned
from {{ ref('dim_braze_sessions') }} as sessions
left join {{ ref('int_braze_report_profiles') }} as profiles on sessions.user_id = profiles.user_id
where sessions.status <> 'end_only'
