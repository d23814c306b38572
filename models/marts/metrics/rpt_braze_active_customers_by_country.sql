select
    activity_date,
    country,
    cast(sum(dau) as bigint) as dau,
    cast(sum(wau) as bigint) as wau,
    cast(sum(mau) as bigint) as mau
from {{ ref('rpt_braze_active_customers_by_workspace') }}
group by activity_date, country
