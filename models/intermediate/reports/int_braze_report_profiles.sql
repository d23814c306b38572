select
    user_id,
    customer_id,
    -- Braze never merges across workspaces, so a customer has one, even if some of their profiles name none.
    coalesce(
        max(case when not is_orphaned then app_group_id end) over (partition by customer_id),
        max(app_group_id) over (partition by customer_id)
    ) as app_group_id,
    is_orphaned,
    orphaned_date,
    first_known_date
from {{ ref('dim_braze_profiles') }}
