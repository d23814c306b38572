select
    inputs.currency,
    inputs.rate_date,
    inputs.rate
from {{ ref('stg_braze_inputs') }} as inputs
where inputs.input = 'braze_exchange_rates' and inputs.removed_build_id is null
