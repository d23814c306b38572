with days as (

    select
        session_date,
        app_id,
        platform,
        count(*) as sessions,
        count(case when has_end then 1 end) as ended_sessions,
        {{ braze_currents.percentile('flush_delay_seconds', 0.5) }} as flush_delay_p50_seconds,
        {{ braze_currents.percentile('flush_delay_seconds', 0.9) }} as flush_delay_p90_seconds,
        {{ braze_currents.percentile('flush_delay_seconds', 0.99) }} as flush_delay_p99_seconds,
        -- An app is in one workspace. Only sessions with no app could be in several.
        case when min(app_group_id) = max(app_group_id) then min(app_group_id) end as app_group_id
    from {{ ref('int_braze_report_sessions') }}
    group by session_date, app_id, platform

),

closed as (

    select max(closed_date) as last_date from {{ ref('int_braze_report_days') }}

),

judged as (

    select
        days.*,
        {{ braze_currents.share('days.ended_sessions', 'days.sessions') }} as end_share,
        coalesce({{ braze_currents.days_between('days.session_date', 'closed.last_date') }} >= {{ braze_currents.settling_days() }}, false)
            as is_settled
    from days
    cross join closed

)

select
    *,
    -- Ends only ever arrive, so a recent day can already pass, but cannot yet fail.
    case
        when end_share >= {{ braze_currents.setting('min_session_end_share') | float }} then true
        when is_settled then false
    end as is_duration_reliable
from judged
