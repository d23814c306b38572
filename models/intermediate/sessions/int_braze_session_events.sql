{{ config(
    materialized='braze_batches',
    cluster_by='known_date',
    meta={'strategy': 'days', 'day': 'known_date', 'batch_events': 4000000, 'lookups': [['session_id']]}
) }}
{%- set batch = braze_currents.batch() %}

with delivered as (

    select
        lower(session_id) as session_id,
        event_type = 'users.behaviors.app.SessionEnd' as is_end,
        event_type = 'users.behaviors.app.FirstSession' as is_first_session,
        event_id,
        user_id,
        app_id,
        app_group_id,
        platform,
        event_timestamp,
        create_timestamp,
        known_at,
        -- A negative duration is a clock that was changed. No session lasts 30 years.
        case when duration >= 0 and duration < 1e9 then duration end as duration_seconds
    from {{ ref('int_braze_events') }}
    where
        event_type in ('users.behaviors.app.SessionStart', 'users.behaviors.app.FirstSession', 'users.behaviors.app.SessionEnd')
        and session_id is not null
        and {{ braze_currents.in_batch('known_at') }}

),

-- Of a session's starts, and of its ends, the first known counts. Few have a rival, so only those are sorted.
rivals as (

    select
        event_id,
        is_end,
        is_first_session,
        row_number() over (partition by session_id, is_end order by known_at, event_timestamp, event_id, is_first_session) as place
    from delivered
    where {{ braze_currents.may_repeat('delivered', ['session_id', 'is_end']) }}

),

beaten as (

    select
        event_id,
        is_end,
        is_first_session
    from rivals
    where place > 1
    {%- if batch.is_incremental %}

    union distinct

    select
        delivered.event_id,
        delivered.is_end,
        delivered.is_first_session
    from delivered
    inner join (
        select session_id, is_end from {{ this }}
        where known_date < {{ batch.start }} and {{ braze_currents.may_be_in('delivered', 'session_id') }}
    ) as earlier on delivered.session_id = earlier.session_id and delivered.is_end = earlier.is_end
    {%- endif %}

)

select
    delivered.session_id,
    delivered.is_end,
    delivered.is_first_session,
    beaten.event_id is null as is_first_known,
    delivered.user_id,
    delivered.app_id,
    delivered.app_group_id,
    delivered.platform,
    delivered.event_timestamp,
    delivered.create_timestamp,
    delivered.known_at,
    cast(delivered.known_at as date) as known_date,
    delivered.duration_seconds
from delivered
left join beaten
    on delivered.event_id = beaten.event_id and delivered.is_end = beaten.is_end and delivered.is_first_session = beaten.is_first_session
