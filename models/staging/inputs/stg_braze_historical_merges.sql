select
    inputs.user_id,
    inputs.orphaned_by_id,
    inputs.merged_at
from {{ ref('stg_braze_inputs') }} as inputs
where inputs.input = 'braze_historical_merges' and inputs.removed_build_id is null
