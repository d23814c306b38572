{%- set scope = braze_currents.guard_scope() %}
{% call braze_currents.when_ready() %}
with seen as (

    select
        user_id,
        cast(min(known_at) as date) as known_date
    from {{ ref('int_braze_events') }}
    where user_id is not null and create_timestamp >= {{ scope.from_time }}
    group by user_id

)

select seen.user_id
from seen
left join {{ ref('dim_braze_profiles') }} as profiles on seen.user_id = profiles.user_id
where profiles.first_known_date is null or profiles.first_known_date > seen.known_date
{% endcall %}
