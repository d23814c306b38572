-- A cancellation has no amount of its own, so it takes its order's.
with movements as (

    select
        event_date as revenue_date,
        app_group_id,
        customer_id,
        kind,
        reporting_amount
    from {{ ref('int_braze_report_purchases') }}
    where kind <> 'cancellation'

    union all

    select
        {{ braze_currents.local_date('cancelled_at') }} as revenue_date,
        app_group_id,
        customer_id,
        'cancellation' as kind,
        reporting_placed_amount as reporting_amount
    from {{ ref('dim_braze_orders') }}
    where cancelled_at is not null

)

select
    revenue_date,
    app_group_id,
    count(case when kind = 'purchase' then 1 end) as orders,
    count(distinct case when kind = 'purchase' then customer_id end) as buyers,
    {{ braze_currents.whole_sum("case when kind = 'purchase' then reporting_amount else 0 end") }} as gross,
    {{ braze_currents.whole_sum("case when kind = 'refund' then -reporting_amount else 0 end") }} as refunds,
    count(case when kind = 'cancellation' then 1 end) as cancelled_orders,
    {{ braze_currents.whole_sum("case when kind = 'cancellation' then reporting_amount else 0 end") }} as cancelled,
    {{ braze_currents.whole_sum("case when kind <> 'cancellation' then reporting_amount else 0 end") }} as net
from movements
group by revenue_date, app_group_id
