{%- set traits = ['external_user_id', 'app_group_id', 'country', 'language', 'timezone', 'platform'] -%}

select
    user_id,
    known_date,
    known_date as first_known_date,
    case when latest_external_user_id is not null then known_date end as identified_date,
    {%- for trait in traits %}
    latest_{{ trait }},
    {%- endfor %}
    0 as sessions,
    cast(null as timestamp) as first_session_at,
    cast(null as timestamp) as last_session_at
from {{ ref('int_braze_profile_days') }}

union all

select
    user_id,
    known_date,
    null as first_known_date,
    null as identified_date,
    {%- for trait in traits %}
    null as latest_{{ trait }},
    {%- endfor %}
    sessions,
    first_session_at,
    case when not is_future then last_session_at end as last_session_at
from {{ ref('int_braze_activity_days') }}
where sessions > 0
