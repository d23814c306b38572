select
    inputs.figure_date,
    inputs.sessions,
    inputs.purchases
from {{ ref('stg_braze_inputs') }} as inputs
where inputs.input = 'braze_dashboard_figures' and inputs.removed_build_id is null
