{{ braze_currents.config_with_declarations() }}

-- Where customers share an external id, the one with the latest session goes out.
with ranked as (

    select
        snapshot_date,
        customer_id,
        row_number() over (
            partition by snapshot_date, app_group_id, external_user_id
            order by last_session_at desc nulls last, {{ braze_currents.bytewise('customer_id') }} asc
        ) as place
    from {{ ref('snapshot_braze_customers') }}
    where external_user_id is not null

)

select
    cast(customers.snapshot_date as {{ dbt.type_string() }}) || '|' || coalesce(customers.app_group_id, '') || '|' || customers.external_user_id as row_id,
    customers.*,
    days.updated_at as {{ adapter.quote('UPDATED_AT') }}
from {{ ref('snapshot_braze_customers') }} as customers
inner join ranked on customers.snapshot_date = ranked.snapshot_date and customers.customer_id = ranked.customer_id
inner join {{ ref('int_braze_export_days') }} as days on customers.snapshot_date = days.day
where ranked.place = 1
