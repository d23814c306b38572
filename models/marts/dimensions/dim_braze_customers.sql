{{ config(materialized='braze_batches', meta={'strategy': 'whole', 'is_sharded': true, 'lookups': [['customer_id']]}) }}

-- The external id is the survivor's own. For the other traits, its own value sorts above any merged profile's.
with customers as (

    select
        profiles.customer_id,
        max(case when not profiles.is_orphaned then today.latest_external_user_id end) as external_user_id,
        {%- for trait in ['app_group_id', 'country', 'language', 'timezone', 'platform'] %}
        max(case when profiles.is_orphaned then '0' else '1' end || today.latest_{{ trait }}) as {{ trait }},
        {%- endfor %}
        min(today.first_session_at) as first_session_at,
        max(today.last_session_at) as last_session_at,
        sum(today.sessions) as sessions
    from {{ ref('int_braze_profiles_today') }} as today
    inner join {{ ref('dim_braze_profiles') }} as profiles on today.user_id = profiles.user_id
    where {{ braze_currents.in_scope('profiles.customer_id') }}
    group by profiles.customer_id

),

spending as (

    select
        profiles.customer_id,
        count(case when orders.kind = 'purchase' then 1 end) as purchases,
        -- One amount with no exchange rate makes the sum unknown.
        case when count(orders.revenue) = count(*) then sum(orders.revenue) end as revenue
    from {{ ref('int_braze_revenue') }} as orders
    inner join {{ ref('dim_braze_profiles') }} as profiles on orders.user_id = profiles.user_id
    where not orders.is_repeat
    group by profiles.customer_id

),

consent as (

    select
        *,
        row_number() over (partition by user_id order by known_date desc) as recency
    from {{ ref('int_braze_subscription_states') }}

)

select
    customers.customer_id,
    {{ braze_currents.value_of('customers.external_user_id') }} as external_user_id,
    {{ braze_currents.value_of('customers.app_group_id') }} as app_group_id,
    customers.first_session_at,
    customers.last_session_at,
    cast(customers.sessions as bigint) as sessions_lifetime,
    coalesce(spending.purchases, 0) as purchases_lifetime,
    cast(case when spending.customer_id is null then 0 else spending.revenue end as {{ braze_currents.type_decimal(38) }}) as revenue_lifetime,
    {{ braze_currents.value_of('customers.country') }} as country,
    {{ braze_currents.value_of('customers.language') }} as language,
    {{ braze_currents.value_of('customers.timezone') }} as timezone,
    {{ braze_currents.value_of('customers.platform') }} as platform,
    consent.email_subscription_state,
    consent.push_subscription_state,
    consent.sms_subscription_state,
    consent.whatsapp_subscription_state
from customers
left join spending on customers.customer_id = spending.customer_id
left join consent on customers.customer_id = consent.user_id and consent.recency = 1
where not exists (
    select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
    where erased.user_id = customers.customer_id
)
