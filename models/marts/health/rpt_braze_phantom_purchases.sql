with apps as (

    select
        purchase_date,
        app_id,
        is_phantom,
        cast(sum(purchases) as bigint) as purchases,
        {{ braze_currents.whole_sum('revenue') }} as revenue
    from {{ ref('rpt_braze_phantom_purchases_by_workspace') }}
    group by purchase_date, app_id, is_phantom

)

select
    *,
    {{ braze_currents.share('purchases', 'sum(purchases) over (partition by purchase_date)') }} as purchase_share,
    case
        when count(case when revenue is null then 1 end) over (partition by purchase_date) = 0
            then {{ braze_currents.share('revenue', 'sum(revenue) over (partition by purchase_date)') }}
    end as revenue_share
from apps
