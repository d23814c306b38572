select
    activity_date,
    app_id,
    cast(sum(new_profiles) as bigint) as new_profiles,
    cast(sum(orphaned_profiles) as bigint) as orphaned_profiles,
    cast(sum(sessions) as bigint) as sessions,
    cast(sum(orphaned_sessions) as bigint) as orphaned_sessions,
    cast(sum(sessions_without_first) as bigint) as sessions_without_first,
    {{ braze_currents.share('sum(workspaces.orphaned_profiles)', 'sum(workspaces.new_profiles)') }} as orphaned_share
from {{ ref('rpt_braze_orphans_by_workspace') }} as workspaces
group by activity_date, app_id
