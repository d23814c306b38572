with starts as (

    select * from {{ ref('int_braze_session_events') }}
    where is_first_known and not is_end

),

-- An end finds its start however late it is, and under whichever profile.
ends as (

    select * from {{ ref('int_braze_session_events') }}
    where is_first_known and is_end

),

firsts as (

    select distinct session_id from {{ ref('int_braze_session_events') }}
    where is_first_session

)

select
    coalesce(starts.session_id, ends.session_id) as session_id,
    {%- for column in ['user_id', 'app_id', 'app_group_id', 'platform'] %}
    case when starts.session_id is null then ends.{{ column }} else starts.{{ column }} end as {{ column }},
    {%- endfor %}
    firsts.session_id is not null as is_first_session,
    starts.event_timestamp as start_timestamp,
    starts.create_timestamp as start_create_timestamp,
    starts.known_at as start_known_at,
    ends.event_timestamp as end_timestamp,
    ends.create_timestamp as end_create_timestamp,
    ends.known_at as end_known_at,
    ends.duration_seconds
from starts
full outer join ends on starts.session_id = ends.session_id
left join firsts on starts.session_id = firsts.session_id
