{% call braze_currents.when_ready() -%}
with profiles as (

    select * from {{ ref('dim_braze_profiles') }}

)

select profiles.user_id
from profiles
left join profiles as survivors on profiles.customer_id = survivors.user_id
left join {{ ref('int_braze_merges') }} as counted on profiles.user_id = counted.user_id
left join profiles as other_sides on counted.orphaned_by_id = other_sides.user_id
where
    survivors.user_id is null
    or survivors.customer_id <> survivors.user_id
    or profiles.customer_id <> coalesce(other_sides.customer_id, profiles.user_id)
{% endcall %}
