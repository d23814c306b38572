-- It reads the store, because the candidates that are applied have to be known before merges are resolved.
with own_events as {{ braze_currents.inlined() }} (

    select
        store.*,
        -- An open or a bounce carries the address that the message went to, which may be an old one.
        store.event_type in ('users.profile.Update', 'users.messages.email.Send') as has_current_address
    from {{ ref('stg_braze_event_store') }} as store
    where
        store.outcome = 'stored'
        and store.event_type <> 'users.UserOrphan'
        and store.event_timestamp <= (select max(runs.as_of) from {{ ref('stg_braze_runs') }} as runs)
        and not exists (
            select 1 from {{ ref('int_braze_exclusion_matches') }} as excluded
            where excluded.build_id = store.build_id and excluded.delivery_id = store.delivery_id
        )

),

addresses as (

    select
        user_id,
        lower(trim(email_address)) as address,
        row_number() over (
            partition by user_id order by has_current_address desc, event_timestamp desc, time_ms desc nulls last, event_id desc
        ) as recency
    from own_events
    where trim(email_address) <> ''

),

counted as (

    select
        user_id,
        address,
        count(*) over (partition by address) as holders
    from addresses
    where recency = 1

)

select
    counted.user_id,
    -- The address itself never leaves this model.
    dense_rank() over (order by counted.address) as address_number,
    {{ braze_currents.value_of('max(' ~ braze_currents.sortable_time('event_timestamp') ~ ' || own_events.app_group_id)') }} as app_group_id,
    count(own_events.external_user_id) > 0 as is_identified,
    max(
        case when own_events.event_type in ('users.behaviors.app.SessionStart', 'users.behaviors.app.FirstSession') then event_timestamp end
    ) as last_session_at,
    max(case when own_events.event_type = 'users.profile.Update' then event_timestamp end) as last_updated_at,
    max(own_events.event_timestamp) as last_event_at
from own_events
inner join counted on own_events.user_id = counted.user_id
where counted.holders > 1
group by counted.user_id, counted.address
