with sessions as (

    select
        customer_id,
        count(*) as sessions,
        count(distinct session_date) as active_days,
        count(duration_seconds) as timed_sessions,
        avg(duration_seconds) as avg_session_seconds,
        {{ braze_currents.percentile('duration_seconds', 0.5) }} as median_session_seconds,
        min(started_at) as first_session_at,
        min(case when is_first_session then started_at end) = min(started_at) as is_new
    from {{ ref('int_braze_report_sessions') }}
    group by customer_id

),

purchases as (

    select
        customer_id,
        event_timestamp as purchased_at,
        app_id is null as is_phantom,
        row_number() over (partition by customer_id order by event_timestamp, event_id, event_type) as place
    from {{ ref('int_braze_report_purchases') }}
    where kind = 'purchase'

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
    purchases.purchased_at as first_purchase_at,
    {{ braze_currents.hours_between('sessions.first_session_at', 'purchases.purchased_at') }} as hours_to_first_purchase,
    purchases.is_phantom as is_first_purchase_phantom,
    customers.app_group_id
from {{ ref('dim_braze_customers') }} as customers
left join sessions on customers.customer_id = sessions.customer_id
left join purchases on customers.customer_id = purchases.customer_id and purchases.place = 1
