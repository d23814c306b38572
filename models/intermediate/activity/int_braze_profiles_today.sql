{{ config(materialized='braze_batches', meta={'strategy': 'whole', 'is_sharded': true}) }}
{%- set batch = braze_currents.batch() %}

-- The last Sunday's totals, and everything stored since.
with history as (

    select * from {{ ref('int_braze_profile_history') }}
    where known_date >= {{ batch.monday }}

    union all

    select * from {{ ref('int_braze_profile_totals') }}
    where through_date = {{ braze_currents.add_days(batch.monday, -1) }}

)

select
    user_id,
    min(first_known_date) as first_known_date,
    min(identified_date) as identified_date,
    max(latest_external_user_id) as latest_external_user_id,
    max(latest_app_group_id) as latest_app_group_id,
    max(latest_country) as latest_country,
    max(latest_language) as latest_language,
    max(latest_timezone) as latest_timezone,
    max(latest_platform) as latest_platform,
    sum(sessions) as sessions,
    min(first_session_at) as first_session_at,
    max(last_session_at) as last_session_at
from history
where {{ braze_currents.in_scope('user_id') }}
group by user_id
