with excluded as (

    select
        build_id,
        delivery_id,
        {{ dbt.bool_or("kind <> 'app_group_id'") }} as is_undone
    from {{ ref('int_braze_exclusion_matches') }}
    where event_type = 'users.UserOrphan'
    group by build_id, delivery_id

)

select
    store.user_id,
    store.orphaned_by_id,
    store.known_at,
    store.event_timestamp,
    store.event_id,
    excluded.build_id is not null as is_in_excluded_workspace
from {{ ref('stg_braze_event_store') }} as store
left join excluded on store.build_id = excluded.build_id and store.delivery_id = excluded.delivery_id
where store.outcome = 'stored' and store.event_type = 'users.UserOrphan' and not coalesce(excluded.is_undone, false)

union all

select
    user_id,
    orphaned_by_id,
    merged_at as known_at,
    merged_at as event_timestamp,
    user_id || ' ' || orphaned_by_id as event_id,
    false as is_in_excluded_workspace
from {{ ref('stg_braze_historical_merges') }}

union all

select
    user_id,
    orphaned_by_id,
    found_at as known_at,
    found_at as event_timestamp,
    user_id || ' ' || orphaned_by_id as event_id,
    false as is_in_excluded_workspace
from {{ ref('stg_braze_applied_merges') }}
