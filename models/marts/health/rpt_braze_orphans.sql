with sessions as (

    select * from {{ ref('int_braze_sessions') }}
    where start_timestamp is not null

),

firsts as (

    select
        user_id,
        min_by(app_id, case when app_id is not null then start_timestamp end) as app_id,
        bool_or(is_first_session) as has_first_session
    from sessions
    group by user_id

),

profiles as (

    select
        profiles.user_id,
        profiles.is_orphaned,
        coalesce(profiles.first_known_date, profiles.orphaned_date) as seen_date,
        firsts.app_id,
        firsts.has_first_session
    from {{ ref('dim_braze_profiles') }} as profiles
    left join firsts on profiles.user_id = firsts.user_id

),

-- Each profile and each session is one row, so that the counts add up over days and apps.
counted as (

    select
        seen_date as activity_date,
        app_id,
        true as is_profile,
        is_orphaned,
        has_first_session
    from profiles
    where seen_date is not null

    union all

    select
        cast(sessions.start_timestamp as date) as activity_date,
        sessions.app_id,
        false as is_profile,
        profiles.is_orphaned,
        profiles.has_first_session
    from sessions
    left join profiles on sessions.user_id = profiles.user_id

),

days as (

    select
        activity_date,
        app_id,
        count(case when is_profile then 1 end) as new_profiles,
        count(case when is_profile and is_orphaned then 1 end) as orphaned_profiles,
        count(case when not is_profile then 1 end) as sessions,
        count(case when not is_profile and is_orphaned then 1 end) as orphaned_sessions,
        count(case when not is_profile and not is_orphaned and not has_first_session then 1 end) as sessions_without_first
    from counted
    group by activity_date, app_id

)

select
    *,
    {{ braze_currents.share('orphaned_profiles', 'new_profiles') }} as orphaned_share
from days
