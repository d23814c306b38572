{{ config(materialized='braze_batches', cluster_by='through_date', meta={
    'strategy': 'days', 'day': 'through_date', 'closed_only': true, 'is_sharded': true, 'lookups': [['user_id']],
    'personal_columns': ['identified_date', 'latest_external_user_id', 'latest_country', 'latest_language', 'latest_timezone'],
}) }}
{%- set batch = braze_currents.batch() %}

with sundays as (

    select day from {{ ref('stg_braze_closed_days') }}
    where {{ braze_currents.in_batch('day') }} and day = {{ braze_currents.add_days(braze_currents.monday_of('day'), 6) }}

),

-- Each Sunday starts from the totals of the Sunday before the batch.
history as (

    select * from {{ ref('int_braze_profile_history') }}
    where known_date >= {{ batch.monday }} and known_date < {{ batch.end }}
    {%- if batch.is_incremental %}

    union all

    select * from {{ this }}
    where through_date = {{ braze_currents.add_days(batch.monday, -1) }}
    {%- endif %}

)

select
    history.user_id,
    sundays.day as through_date,
    min(history.first_known_date) as first_known_date,
    min(history.identified_date) as identified_date,
    max(history.latest_external_user_id) as latest_external_user_id,
    max(history.latest_app_group_id) as latest_app_group_id,
    max(history.latest_country) as latest_country,
    max(history.latest_language) as latest_language,
    max(history.latest_timezone) as latest_timezone,
    max(history.latest_platform) as latest_platform,
    cast(sum(history.sessions) as integer) as sessions,
    min(history.first_session_at) as first_session_at,
    max(history.last_session_at) as last_session_at
from history
inner join sundays on history.known_date <= sundays.day
where {{ braze_currents.in_scope('history.user_id') }}
group by history.user_id, sundays.day
