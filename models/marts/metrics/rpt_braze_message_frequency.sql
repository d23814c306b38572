with closed as (

    select max(closed_date) as last_date from {{ ref('int_braze_report_days') }}

),

spaced as (

    select
        sends.customer_id,
        sends.channel,
        sends.sent_at,
        lag(sends.sent_at) over (partition by sends.customer_id, sends.channel order by sends.sent_at) as previous_at,
        {{ braze_currents.days_between('sends.send_date', 'closed.last_date') }} as age
    from {{ ref('int_braze_first_sends') }} as sends
    cross join closed

),

gaps as (

    select
        *,
        {{ braze_currents.hours_between('previous_at', 'sent_at') }} as hours_between
    from spaced

)

select
    gaps.customer_id,
    gaps.channel,
    count(*) as messages,
    count(case when gaps.age between 0 and 6 then 1 end) as messages_7d,
    count(case when gaps.age between 0 and 29 then 1 end) as messages_30d,
    min(gaps.sent_at) as first_message_at,
    max(gaps.sent_at) as last_message_at,
    {{ braze_currents.percentile('gaps.hours_between', 0.5) }} as median_hours_between,
    min(gaps.hours_between) as min_hours_between,
    customers.app_group_id
from gaps
inner join {{ ref('dim_braze_customers') }} as customers on gaps.customer_id = customers.customer_id
group by gaps.customer_id, gaps.channel, customers.app_group_id
