select
    inputs.line,
    inputs.user_id,
    inputs.external_id_hash,
    inputs.app_group_id,
    inputs.added_build_id
from {{ ref('stg_braze_inputs') }} as inputs
where inputs.input = 'braze_erasure_requests' and inputs.removed_build_id is null
