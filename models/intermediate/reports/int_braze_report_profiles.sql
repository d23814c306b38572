-- Braze never merges across workspaces, so a customer has one, even if some of their profiles name none.
with workspaces as (

    select
        customer_id,
        coalesce(max(case when not is_orphaned then app_group_id end), max(app_group_id)) as app_group_id
    from {{ ref('dim_braze_profiles') }}
    group by customer_id

)

select
    profiles.user_id,
    profiles.customer_id,
    workspaces.app_group_id,
    profiles.is_orphaned,
    profiles.orphaned_date,
    profiles.first_known_date
from {{ ref('dim_braze_profiles') }} as profiles
inner join workspaces on profiles.customer_id = workspaces.customer_id
