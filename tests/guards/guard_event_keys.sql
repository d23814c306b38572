-- An event's key is present and unique. New events are checked against all others.
{%- set scope = braze_currents.guard_scope() %}

with events as {{ braze_currents.inlined() }} (

    select
        event_type,
        event_id,
        build_id,
        event_timestamp is null or create_timestamp is null or event_type is null or event_id is null as has_null,
        {{ braze_currents.wide_hash(['event_type', 'event_id']) }} as key_hash
    from {{ ref('stg_braze_event_store') }}
    where outcome = 'stored'

),

-- Comparing hashes first leaves few keys to compare as text.
suspects as (

    select key_hash
    from events
    {%- if scope.after_build %}
    where key_hash in (
        select new_events.key_hash from events as new_events
        where new_events.build_id > {{ scope.after_build }}
    )
    {%- endif %}
    group by key_hash
    having count(*) > 1 or bool_or(has_null)

)

select
    event_type,
    event_id
from events
where key_hash in (select suspects.key_hash from suspects)
group by event_type, event_id
having count(*) > 1 or bool_or(has_null)
