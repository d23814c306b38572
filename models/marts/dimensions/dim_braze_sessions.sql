with sessions as (

    select
        *,
        {{ braze_currents.to_micros('start_timestamp') }} as start_micros,
        {{ braze_currents.to_micros('end_timestamp') }} as end_micros,
        cast(round(duration_seconds * 1000000) as bigint) as duration_micros
    from {{ ref('int_braze_sessions') }}

),

-- On iOS an end is stamped when the app reopens, so its time is used only where there is nothing better.
timed as (

    select
        *,
        coalesce(start_micros, end_micros - coalesce(duration_micros, 0)) as started_micros,
        coalesce(start_micros + duration_micros, end_micros) as ended_micros
    from sessions

)

select
    timed.session_id,
    case
        when timed.start_timestamp is null then 'end_only'
        when timed.end_timestamp is null then 'open'
        else 'closed'
    end as status,
    timed.user_id,
    coalesce(roots.into_id, timed.user_id) as customer_id,
    timed.app_id,
    timed.app_group_id,
    timed.platform,
    {{ braze_currents.from_micros('timed.started_micros') }} as started_at,
    {{ braze_currents.from_micros('timed.ended_micros') }} as ended_at,
    timed.duration_seconds,
    timed.is_first_session,
    case
        when timed.end_timestamp is not null
            then cast(greatest({{ braze_currents.to_micros('timed.end_create_timestamp') }} - timed.ended_micros, 0) as {{ braze_currents.type_double() }})
                / 1000000
    end as flush_delay_seconds
from timed
left join {{ ref('int_braze_merge_roots') }} as roots on timed.user_id = roots.user_id
