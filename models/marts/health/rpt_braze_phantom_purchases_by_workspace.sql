with apps as (

    select
        event_date as purchase_date,
        app_group_id,
        app_id,
        count(*) as purchases,
        {{ braze_currents.whole_sum('reporting_amount') }} as revenue
    from {{ ref('int_braze_report_purchases') }}
    where kind = 'purchase'
    group by event_date, app_group_id, app_id

)

select
    purchase_date,
    app_group_id,
    app_id,
    app_id is null as is_phantom,
    purchases,
    revenue,
    {{ braze_currents.share('purchases', 'sum(purchases) over (partition by purchase_date, app_group_id)') }} as purchase_share,
    case
        when count(case when revenue is null then 1 end) over (partition by purchase_date, app_group_id) = 0
            then {{ braze_currents.share('revenue', 'sum(revenue) over (partition by purchase_date, app_group_id)') }}
    end as revenue_share
from apps
