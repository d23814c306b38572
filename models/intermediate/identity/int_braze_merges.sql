select
    jumps.user_id,
    jumps.into_id as orphaned_by_id,
    jumps.known_at,
    cast(jumps.known_at as date) as known_date
from {{ ref('int_braze_merge_jumps') }} as jumps
where
    jumps.steps = 1
    and not exists (
        select 1 from {{ ref('int_braze_excluded_profiles') }} as excluded
        where excluded.user_id = jumps.user_id
    )
