select
    customer_id,
    app_group_id,
    last_session_at,
    case
        when external_user_id like '_%@_%._%' then 'email'
        when {{ braze_currents.matches('external_user_id', '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$') }} then 'uuid'
        when {{ braze_currents.matches('external_user_id', '^[0-9]+$') }} then 'number'
        else 'other'
    end as id_style
from {{ ref('dim_braze_customers') }}
where external_user_id is not null
