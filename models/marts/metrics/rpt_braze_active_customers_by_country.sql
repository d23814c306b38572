with active_days as (

    select distinct
        customer_id,
        cast(started_at as date) as active_date
    from {{ ref('dim_braze_sessions') }}
    where status <> 'end_only' and customer_id is not null

),

-- An active day stands for its customer until their next one, or for 30 days. So no customer is met twice on a day.
spans as (

    select
        active_days.active_date,
        least(lead(active_days.active_date) over in_order, active_days.active_date + 30) as until_date,
        customers.country
    from active_days
    left join {{ ref('dim_braze_customers') }} as customers on active_days.customer_id = customers.customer_id
    window in_order as (partition by active_days.customer_id order by active_days.active_date)

)

select
    days.closed_date as activity_date,
    spans.country,
    count(case when spans.active_date = days.closed_date then 1 end) as dau,
    count(case when spans.active_date > days.closed_date - 7 then 1 end) as wau,
    count(*) as mau
from spans
inner join {{ ref('rpt_braze_days') }} as days on spans.active_date <= days.closed_date and spans.until_date > days.closed_date
group by days.closed_date, spans.country
