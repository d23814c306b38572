with days as (

    select
        cast(started_at as date) as session_date,
        app_id,
        platform,
        count(*) as sessions,
        count(case when status = 'closed' then 1 end) as ended_sessions,
        percentile_cont(0.5) within group (order by flush_delay_seconds) as flush_delay_p50_seconds,
        percentile_cont(0.9) within group (order by flush_delay_seconds) as flush_delay_p90_seconds,
        percentile_cont(0.99) within group (order by flush_delay_seconds) as flush_delay_p99_seconds
    from {{ ref('dim_braze_sessions') }}
    where status <> 'end_only'
    group by 1, 2, 3

),

judged as (

    select
        days.*,
        {{ braze_currents.share('days.ended_sessions', 'days.sessions') }} as end_share,
        days.session_date < build.open_from - {{ braze_currents.settling_days() }} as is_settled
    from days
    cross join ({{ braze_currents.last_build_row() }}) as build

)

select
    *,
    -- Ends only ever arrive, so a recent day can already pass, but cannot yet fail.
    case
        when end_share >= {{ braze_currents.setting('min_session_end_share') | float }} then true
        when is_settled then false
    end as is_duration_reliable
from judged
