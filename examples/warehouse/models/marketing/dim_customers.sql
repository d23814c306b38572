select
    {{ dbt_utils.generate_surrogate_key(['customer_id', 'app_group_id']) }} as customer_key,
    customer_id,
    external_user_id,
    sessions_lifetime,
    purchases_lifetime,
    {{ dbt_utils.safe_divide('1.0 * purchases_lifetime', 'sessions_lifetime') }} as purchases_per_session
from {{ ref('braze_customers') }}
