-- A training set with no leak: what was known of each customer on one day, and their purchases in the next 7 days.
-- The day is the last whose 7 days have all closed, so that no label is cut short.
with chosen as (

    select {{ braze_currents.add_days('max(closed_date)', -7) }} as snapshot_date
    from {{ ref('rpt_braze_days') }}

),

-- Each purchase goes to its profile's customer as of that day. Today's dim_braze_profiles would leak later merges.
labels as (

    select
        coalesce(paths.into_id, purchases.user_id) as customer_id,
        count(*) as purchases
    from {{ ref('fct_braze_purchases') }} as purchases
    cross join chosen
    left join {{ ref('int_braze_merge_paths') }} as paths
        on purchases.user_id = paths.user_id and chosen.snapshot_date >= paths.from_date and chosen.snapshot_date < paths.until_date
    where
        purchases.kind = 'purchase'
        and not purchases.is_repeat
        and {{ braze_currents.days_between('chosen.snapshot_date', 'cast(purchases.event_timestamp as date)') }} between 1 and 7
    group by 1

)

select
    features.*,
    coalesce(labels.purchases, 0) as purchases_next_7d
from {{ ref('snapshot_braze_customers') }} as features
inner join chosen on features.snapshot_date = chosen.snapshot_date
left join labels on features.customer_id = labels.customer_id
