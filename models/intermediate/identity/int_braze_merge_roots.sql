select
    user_id,
    into_id
from {{ ref('int_braze_merge_paths') }}
where is_survivor
