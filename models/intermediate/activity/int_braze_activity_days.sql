{{ config(materialized='braze_batches', cluster_by='known_date', meta={'strategy': 'days', 'day': 'known_date', 'batch_events': 6000000}) }}
{%- set batch = braze_currents.batch() %}

with new_session_events as {{ braze_currents.inlined() }} (

    select * from {{ ref('int_braze_session_events') }}
    where is_first_known and {{ braze_currents.in_batch('known_date') }}

),

touched_sessions as (

    select
        session_id,
        is_end,
        user_id,
        event_timestamp,
        known_date,
        duration_seconds
    from {{ ref('int_braze_session_events') }}
    where is_first_known and known_date < {{ batch.end }} and {{ braze_currents.may_be_in('new_session_events', 'session_id') }}

),

acts as (

    select
        user_id,
        cast(known_at as date) as known_date,
        event_timestamp,
        case
            when is_message and message_action = 'send' then 'send'
            when is_human_open then 'open'
            when is_human_click then 'click'
            when is_conversion then 'conversion'
            when is_custom_event then 'custom'
        end as act,
        cast(null as bigint) as micros
    from {{ ref('int_braze_events') }}
    where {{ braze_currents.in_batch('known_at') }}

    union all

    select
        user_id,
        known_date,
        event_timestamp,
        'session' as act,
        null as micros
    from new_session_events
    where not is_end

    union all

    -- A duration belongs to the day of its start, and is known once both start and end are.
    select
        starts.user_id,
        greatest(starts.known_date, ends.known_date) as known_date,
        starts.event_timestamp,
        'duration' as act,
        cast(round(ends.duration_seconds * 1000000) as bigint) as micros
    from touched_sessions as starts
    inner join touched_sessions as ends on starts.session_id = ends.session_id
    where not starts.is_end and ends.is_end and ends.duration_seconds is not null

)

select
    user_id,
    known_date,
    cast(event_timestamp as date) as event_date,
    cast(count(case when act = 'session' then 1 end) as integer) as sessions,
    min(case when act = 'session' then event_timestamp end) as first_session_at,
    max(case when act = 'session' then event_timestamp end) as last_session_at,
    cast(count(micros) as integer) as timed_sessions,
    coalesce(sum(cast(micros as {{ braze_currents.type_double() }})), 0) as session_micros,
    cast(count(case when act = 'send' then 1 end) as integer) as messages_sent,
    cast(count(case when act = 'open' then 1 end) as integer) as opens,
    cast(count(case when act = 'click' then 1 end) as integer) as clicks,
    cast(count(case when act = 'conversion' then 1 end) as integer) as conversions,
    cast(count(case when act = 'custom' then 1 end) as integer) as custom_events,
    event_timestamp > {{ batch.clock }} as is_future
from acts
where act is not null and user_id is not null and known_date >= {{ batch.start }}
group by user_id, known_date, 3, 14
