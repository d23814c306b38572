with most_recent as (

    select * from {{ ref('snapshot_braze_customers') }}
    where external_user_id is not null
    qualify row_number() over (
        partition by snapshot_date, app_group_id, external_user_id
        order by last_session_at desc nulls last, customer_id asc
    ) = 1

)

select
    cast(snapshot_date as string) || '|' || coalesce(app_group_id, '') || '|' || external_user_id as row_id,
    most_recent.*,
    days.updated_at as UPDATED_AT  -- noqa: CP02, AL09
from most_recent
inner join {{ ref('int_braze_export_days') }} as days on most_recent.snapshot_date = days.day
