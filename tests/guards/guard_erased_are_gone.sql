{%- set scope = braze_currents.guard_scope() %}
{% call braze_currents.when_ready() %}
with shown as (

    select customer_id as user_id from {{ ref('dim_braze_customers') }}

    union all

    select customer_id as user_id from {{ ref('snapshot_braze_customers') }}
    where snapshot_date >= {{ scope.from_date }}

    union all

    select customer_id as user_id from {{ ref('dim_braze_visits') }}
    where started_at >= {{ scope.from_time }}

    union all

    select user_id from {{ ref('stg_braze_event_store') }}
    where create_timestamp >= {{ scope.from_time }} and not is_blanked

)

select distinct user_id
from shown
where user_id in (select erased.user_id from {{ ref('stg_braze_erased_profiles') }} as erased)
{% endcall %}
