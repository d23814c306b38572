{{ config(materialized='braze_by_key', meta={'key': 'session_id', 'day': 'first_create_date'}) }}

with delivered as {{ braze_currents.inlined() }} (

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
        and {{ braze_currents.in_batch('create_timestamp') }}
        and event_type in (
            'users.behaviors.app.SessionStart', 'users.behaviors.app.FirstSession', 'users.behaviors.app.SessionEnd'
        )

),

{% call braze_currents.once_built() %}
touched as {{ braze_currents.computed_once() }} (
    select * from {{ this }} where {{ braze_currents.may_be_in('delivered', 'session_id') }}
),
{% endcall %}

-- What a touched session has so far competes with what is new. So an end finds its start, however old.
candidates as {{ braze_currents.inlined() }} (

    select * from delivered
    {% call braze_currents.once_built() %}
    {%- for side in ['start', 'end'] %}
    union all
    select
        session_id, {{ side == 'end' }}, is_first_session, {{ side }}_tie_id, {{ side }}_timestamp, {{ side }}_create_timestamp,
        {{ side }}_known_at, user_id, app_id, app_group_id, platform, duration_seconds
    from touched
    where {{ side }}_known_at is not null
    {%- endfor %}
    {% endcall %}

),

counted as (

    select
        *,
        -- Only an event dated in the future can tie with one that is delivered on a later day, so only its id is kept.
        case when known_at > create_timestamp then event_id end as tie_id,
        {{ braze_currents.may_repeat('candidates', ['session_id', 'is_end']) }} as has_rivals
    from candidates

),

first_known as (

    select
        *,
        bool_or(is_first_session) over (partition by session_id, is_end) as has_first_session
    from counted
    where has_rivals
    qualify row_number() over (
        partition by session_id, is_end
        order by known_at asc, event_timestamp asc, event_id asc nulls last, create_timestamp asc, is_first_session asc
    ) = 1

    union all

    select
        *,
        is_first_session as has_first_session
    from counted
    where not has_rivals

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
    {%- for column in ['user_id', 'app_id', 'app_group_id', 'platform'] %}
    case when starts.session_id is null then ends.{{ column }} else starts.{{ column }} end as {{ column }},
    {%- endfor %}
    coalesce(starts.has_first_session, false) as is_first_session,
    starts.event_timestamp as start_timestamp,
    starts.create_timestamp as start_create_timestamp,
    starts.known_at as start_known_at,
    starts.tie_id as start_tie_id,
    ends.event_timestamp as end_timestamp,
    ends.create_timestamp as end_create_timestamp,
    ends.known_at as end_known_at,
    ends.tie_id as end_tie_id,
    ends.duration_seconds,
    cast(least(starts.create_timestamp, ends.create_timestamp) as date) as first_create_date
from starts
full outer join ends on starts.session_id = ends.session_id
