with counted as (

    select
        app_group_id,
        id_style,
        count(*) as customers
    from {{ ref('int_braze_id_styles') }}
    group by app_group_id, id_style

)

select
    app_group_id,
    id_style,
    customers,
    {{ braze_currents.share('customers', 'sum(customers) over (partition by app_group_id)') }} as customer_share,
    row_number() over (partition by app_group_id order by customers desc, id_style asc) = 1 as is_main_style,
    count(*) over (partition by app_group_id) > 1 as is_mixed
from counted
