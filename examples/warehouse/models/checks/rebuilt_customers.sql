with profiles as (

    select * from {{ ref('braze_currents', 'dim_braze_profiles') }}

),

activity as (

    select user_id, 1 as purchases, 0 as sessions
    from {{ ref('braze_currents', 'fct_braze_purchases') }}
    where kind = 'purchase' and not is_repeat

    union all

    select user_id, 0 as purchases, 1 as sessions
    from {{ ref('braze_currents', 'dim_braze_sessions') }}
    where status <> 'end_only'

)

select
    profiles.customer_id,
    coalesce(sum(activity.purchases), 0) as purchases_lifetime,
    coalesce(sum(activity.sessions), 0) as sessions_lifetime
from profiles
left join activity on profiles.user_id = activity.user_id
where profiles.customer_id not in (select user_id from profiles where is_erased)
group by profiles.customer_id
-- A profile that only a historical merge names is not a customer.
having count(profiles.first_known_date) > 0
