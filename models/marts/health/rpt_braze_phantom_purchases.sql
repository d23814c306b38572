with apps as (

    select
        cast(event_timestamp as date) as purchase_date,
        app_id,
        count(*) as purchases,
        cast(case when count(revenue) = count(*) then sum(revenue) end as decimal(38, 6)) as revenue
    from {{ ref('int_braze_revenue') }}
    where kind = 'purchase'
    group by 1, 2

)

select
    purchase_date,
    app_id,
    app_id is null as is_phantom,
    purchases,
    revenue,
    {{ braze_currents.share('purchases', 'sum(purchases) over whole_day') }} as purchase_share,
    case
        when count(revenue) over whole_day = count(*) over whole_day
            then {{ braze_currents.share('revenue', 'sum(revenue) over whole_day') }}
    end as revenue_share
from apps
window whole_day as (partition by purchase_date)
