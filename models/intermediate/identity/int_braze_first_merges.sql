-- A merge of a profile into itself is ignored. Of a profile's other merges, only the first known counts.
with numbered as (

    select
        *,
        row_number() over (partition by user_id order by known_at, event_timestamp, event_id) as merge_number
    from {{ ref('stg_braze_merges') }}
    where user_id <> orphaned_by_id and not is_in_excluded_workspace

)

select
    user_id,
    orphaned_by_id,
    known_at,
    row_number() over (order by known_at, event_timestamp, event_id, user_id) as known_rank
from numbered
where merge_number = 1
