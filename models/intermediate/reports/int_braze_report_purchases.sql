select
    purchases.event_type,
    purchases.event_id,
    purchases.event_timestamp,
    {{ braze_currents.local_date('purchases.event_timestamp') }} as event_date,
    purchases.user_id,
    profiles.customer_id,
    coalesce(purchases.app_group_id, profiles.app_group_id) as app_group_id,
    purchases.app_id,
    purchases.kind,
    purchases.order_key,
    purchases.currency,
    purchases.amount,
    purchases.revenue as reporting_amount
from {{ ref('int_braze_revenue') }} as purchases
left join {{ ref('int_braze_report_profiles') }} as profiles on purchases.user_id = profiles.user_id
where not purchases.is_repeat
