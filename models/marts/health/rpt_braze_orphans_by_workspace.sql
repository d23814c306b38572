with sessions as (

    select
        user_id,
        session_date,
        app_group_id,
        app_id,
        is_orphaned,
        count(case when is_first_session then 1 end) over (partition by user_id) > 0 as has_first_session,
        row_number() over (partition by user_id order by case when app_id is null then 1 else 0 end, started_at, session_id) as place
    from {{ ref('int_braze_report_sessions') }}

),

-- Each profile and each session is one row, so that the counts add up over days and apps.
counted as (

    select
        coalesce(profiles.first_known_date, profiles.orphaned_date) as activity_date,
        profiles.app_group_id,
        sessions.app_id,
        true as is_profile,
        profiles.is_orphaned,
        sessions.has_first_session
    from {{ ref('int_braze_report_profiles') }} as profiles
    left join sessions on profiles.user_id = sessions.user_id and sessions.place = 1

    union all

    select
        session_date as activity_date,
        app_group_id,
        app_id,
        false as is_profile,
        is_orphaned,
        has_first_session or user_id is null as has_first_session
    from sessions

)

select
    activity_date,
    app_group_id,
    app_id,
    count(case when is_profile then 1 end) as new_profiles,
    count(case when is_profile and is_orphaned then 1 end) as orphaned_profiles,
    count(case when not is_profile then 1 end) as sessions,
    count(case when not is_profile and is_orphaned then 1 end) as orphaned_sessions,
    count(case when not is_profile and not is_orphaned and not has_first_session then 1 end) as sessions_without_first,
    {{ braze_currents.share('count(case when is_profile and is_orphaned then 1 end)', 'count(case when is_profile then 1 end)') }}
        as orphaned_share
from counted
where activity_date is not null
group by activity_date, app_group_id, app_id
