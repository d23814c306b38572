select
    store.event_type,
    store.event_id,
    store.problem as reason,
    store.outcome = 'stored' as is_in_events,
    store.create_timestamp,
    files.file_path,
    store.build_id
from {{ ref('stg_braze_event_store') }} as store
inner join {{ ref('stg_braze_files') }} as files on store.build_id = files.build_id and store.file_number = files.file_number
where
    store.problem is not null
    -- A row that was kept out is judged afresh when its file is read again.
    and not exists (
        select 1 from {{ ref('stg_braze_files') }} as later
        where later.file_path = files.file_path and later.build_id > files.build_id and later.error is null and store.outcome = 'rejected'
    )
    and not exists (
        select 1 from {{ ref('stg_braze_excluded_events') }} as excluded
        where excluded.is_excluded and excluded.build_id = store.build_id and excluded.delivery_id = store.delivery_id
    )
