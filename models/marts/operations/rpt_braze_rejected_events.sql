select
    store.event_type,
    store.event_id,
    store.problem as reason,
    store.outcome = 'stored' as is_in_events,
    store.create_timestamp,
    files.file_path,
    store.build_id
from {{ ref('stg_braze_event_store') }} as store
inner join {{ braze_currents.ledger('files') }} as files
    on store.build_id = files.build_id and store.file_number = files.file_number
where
    store.problem is not null
    -- A row that was kept out is judged afresh when its file is read again.
    and (
        store.outcome = 'stored'
        or not exists (
            select 1 from {{ braze_currents.ledger('files') }} as later
            where later.file_path = files.file_path and later.build_id > files.build_id and later.error is null
        )
    )
