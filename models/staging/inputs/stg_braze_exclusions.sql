select
    inputs.row_key,
    inputs.line,
    inputs.kind,
    inputs.value,
    inputs.app_group_id,
    inputs.note,
    inputs.added_build_id
from {{ ref('stg_braze_inputs') }} as inputs
where inputs.input = 'braze_exclusions' and inputs.removed_build_id is null
