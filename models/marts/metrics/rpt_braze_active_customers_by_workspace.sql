with active_days as (

    select distinct
        customer_id,
        customer_app_group_id as app_group_id,
        session_date as active_date
    from {{ ref('int_braze_report_sessions') }}
    where customer_id is not null

),

-- An active day stands for its customer until their next one, or for 30 days. So no customer is met twice on a day.
spans as (

    select
        active_days.active_date,
        active_days.app_group_id,
        customers.country,
        lead(active_days.active_date) over (partition by active_days.customer_id order by active_days.active_date) as next_date
    from active_days
    left join {{ ref('dim_braze_customers') }} as customers on active_days.customer_id = customers.customer_id

),

lengths as (

    select
        active_date,
        app_group_id,
        country,
        least(coalesce({{ braze_currents.days_between('active_date', 'next_date') }}, 30), 30) as days,
        count(*) as customers
    from spans
    group by 1, 2, 3, 4

),

ages as (

    select {{ braze_currents.days_between("date '2000-01-01'", 'day') }} as age
    from ({{ braze_currents.day_range("date '2000-01-01'", "date '2000-01-31'") }}) as thirty_days

),

counted as (

    select
        {{ braze_currents.add_days('lengths.active_date', 'ages.age') }} as activity_date,
        lengths.app_group_id,
        lengths.country,
        cast(sum(case when ages.age = 0 then lengths.customers else 0 end) as bigint) as dau,
        cast(sum(case when ages.age < 7 then lengths.customers else 0 end) as bigint) as wau,
        cast(sum(lengths.customers) as bigint) as mau
    from lengths
    inner join ages on lengths.days > ages.age
    group by 1, 2, 3

)

select counted.*
from counted
inner join {{ ref('int_braze_report_days') }} as days on counted.activity_date = days.closed_date
