{{ config(materialized='braze_by_key', meta={'key': 'session_id', 'day': 'first_create_date'}) }}

with session_events as {{ braze_currents.inlined() }} (

    select
        lower(session_id) as session_id,
        event_type = 'users.behaviors.app.SessionEnd' as is_end,
        event_type = 'users.behaviors.app.FirstSession' as is_first_session,
        event_id,
        event_timestamp,
        create_timestamp,
        known_at,
        user_id,
        app_id,
        app_group_id,
        platform,
        -- A negative duration is a clock that was changed. No session lasts 30 years.
        case when duration >= 0 and duration < 1e9 then duration end as duration_seconds
    from {{ ref('stg_braze_event_store') }}
    where
        outcome = 'stored'
        and session_id is not null
        and event_type in (
            'users.behaviors.app.SessionStart', 'users.behaviors.app.FirstSession', 'users.behaviors.app.SessionEnd'
        )

),

-- Every event of a session that the batch touches, however old. So an end finds its start without a look-back window.
first_known as (

    select
        *,
        bool_or(is_first_session) over (partition by session_id, is_end) as has_first_session
    from session_events
    where
        session_id in (
            select touched.session_id from session_events as touched
            where {{ braze_currents.in_batch('touched.create_timestamp') }}
        )
    qualify row_number() over (
        partition by session_id, is_end order by known_at, event_timestamp, event_id, is_first_session
    ) = 1

),

starts as (

    select * from first_known
    where not is_end

),

ends as (

    select * from first_known
    where is_end

)

select
    coalesce(starts.session_id, ends.session_id) as session_id,
    case when starts.session_id is null then ends.user_id else starts.user_id end as user_id,
    coalesce(starts.app_id, ends.app_id) as app_id,
    coalesce(starts.app_group_id, ends.app_group_id) as app_group_id,
    coalesce(starts.platform, ends.platform) as platform,
    coalesce(starts.has_first_session, false) as is_first_session,
    starts.event_timestamp as start_timestamp,
    starts.known_at as start_known_at,
    ends.event_timestamp as end_timestamp,
    ends.create_timestamp as end_create_timestamp,
    ends.known_at as end_known_at,
    ends.duration_seconds,
    cast(least(starts.create_timestamp, ends.create_timestamp) as date) as first_create_date
from starts
full outer join ends on starts.session_id = ends.session_id
