-- A customer has one country, if only an unknown one, so the countries add up.
select
    days.closed_date as activity_date,
    cast(coalesce(sum(countries.dau), 0) as bigint) as dau,
    cast(coalesce(sum(countries.wau), 0) as bigint) as wau,
    cast(coalesce(sum(countries.mau), 0) as bigint) as mau
from {{ ref('int_braze_report_days') }} as days
left join {{ ref('rpt_braze_active_customers_by_country') }} as countries on days.closed_date = countries.activity_date
group by days.closed_date
