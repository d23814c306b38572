with sessions as (

    select
        customer_id,
        count(*) as sessions,
        count(distinct cast(started_at as date)) as active_days,
        count(duration_seconds) as timed_sessions,
        avg(duration_seconds) as avg_session_seconds,
        percentile_cont(0.5) within group (order by duration_seconds) as median_session_seconds,
        min(started_at) as first_session_at,
        min(case when is_first_session then started_at end) = min(started_at) as is_new
    from {{ ref('dim_braze_sessions') }}
    where status <> 'end_only'
    group by customer_id

),

first_purchases as (

    select
        profiles.customer_id,
        purchases.event_timestamp as first_purchase_at,
        purchases.is_phantom
    from {{ ref('fct_braze_purchases') }} as purchases
    inner join {{ ref('dim_braze_profiles') }} as profiles on purchases.user_id = profiles.user_id
    where purchases.kind = 'purchase'
    qualify row_number() over (
        partition by profiles.customer_id order by purchases.event_timestamp, purchases.event_id, purchases.event_type
    ) = 1

)

select
    customers.customer_id,
    coalesce(sessions.sessions, 0) as sessions,
    coalesce(sessions.active_days, 0) as active_days,
    coalesce(sessions.timed_sessions, 0) as timed_sessions,
    sessions.avg_session_seconds,
    sessions.median_session_seconds,
    sessions.first_session_at,
    coalesce(sessions.is_new, false) as is_new,
    first_purchases.first_purchase_at,
    {{ braze_currents.hours_between('sessions.first_session_at', 'first_purchases.first_purchase_at') }} as hours_to_first_purchase,
    first_purchases.is_phantom as is_first_purchase_phantom
from {{ ref('dim_braze_customers') }} as customers
left join sessions on customers.customer_id = sessions.customer_id
left join first_purchases on customers.customer_id = first_purchases.customer_id
