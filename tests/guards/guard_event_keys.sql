{%- set scope = braze_currents.guard_scope() %}

with events as {{ braze_currents.inlined() }} (

    select * from {{ ref('stg_braze_event_store') }}
    where outcome = 'stored' and not {{ flags.EMPTY is true }}

),

new_events as {{ braze_currents.inlined() }} (

    select * from events
    where build_id > {{ scope.after_build }}

),

-- New events are checked against all others.
suspects as (

    select
        event_type,
        event_id
    from events
    {%- if scope.after_build %}
    where event_type in (select distinct new_events.event_type from new_events) and {{ braze_currents.may_be_in('new_events', 'event_id') }}
    {%- else %}
    where {{ braze_currents.may_repeat('events', ['event_id']) }}
    {%- endif %}

)

select
    event_type,
    event_id
from suspects
group by event_type, event_id
having count(*) > 1

union all

select
    event_type,
    event_id
from new_events
where event_type is null or event_id is null or event_timestamp is null or create_timestamp is null
