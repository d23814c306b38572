-- Each dimension's key is present and unique.
{%- set scope = braze_currents.guard_scope() %}

with keys as (

    select
        'dim_braze_profiles' as dimension,
        user_id as key_value
    from {{ ref('dim_braze_profiles') }}

    union all

    select
        'dim_braze_customers' as dimension,
        customer_id as key_value
    from {{ ref('dim_braze_customers') }}

    union all

    select
        'dim_braze_sessions' as dimension,
        session_id as key_value
    from {{ ref('int_braze_sessions') }}
    {%- if scope.after_build %}
    where session_id is null or session_id in (
        select changed.session_id from {{ ref('int_braze_sessions') }} as changed
        where changed.start_known_at >= {{ scope.from_date }} or changed.end_known_at >= {{ scope.from_date }}
    )
    {%- else %}
    where session_id is null or {{ braze_currents.may_repeat(ref('int_braze_sessions'), ['session_id']) }}
    {%- endif %}

)

select
    dimension,
    key_value
from keys
group by dimension, key_value
having count(*) > 1 or key_value is null
