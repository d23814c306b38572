-- A merge does not carry consent over, so only the surviving profile's own changes count.
with changes as (

    select
        customers.customer_id,
        customers.app_group_id,
        changes.channel,
        changes.subscription_group_id,
        changes.state,
        changes.changed_at,
        row_number() over (
            partition by changes.user_id, changes.channel, changes.subscription_group_id, changes.changed_at
            order by changes.time_order desc, changes.state desc
        ) as place
    from {{ ref('int_braze_subscription_changes') }} as changes
    inner join {{ ref('dim_braze_customers') }} as customers on changes.user_id = customers.customer_id
    inner join {{ ref('stg_braze_latest_build') }} as build on changes.changed_at <= build.as_of
    where changes.state is not null

),

compared as (

    select
        *,
        lag(state) over (partition by customer_id, channel, subscription_group_id order by changed_at) as previous_state
    from changes
    where place = 1

)

select
    customer_id,
    app_group_id,
    channel,
    subscription_group_id,
    state,
    changed_at as valid_from,
    lead(changed_at) over (partition by customer_id, channel, subscription_group_id order by changed_at) as valid_to
from compared
where previous_state is null or state <> previous_state
