{{ config(materialized='braze_batches', cluster_by='known_date', meta={
    'strategy': 'days', 'day': 'known_date', 'batch_events': 3000000, 'lookups': [['user_id']],
    'personal_columns': ['latest_external_user_id', 'latest_country', 'latest_language', 'latest_timezone'],
}) }}
{%- set batch = braze_currents.batch() %}

with events as {{ braze_currents.inlined() }} (

    select
        *,
        -- An event that is dated in the future sets no latest value.
        case when event_timestamp <= {{ batch.clock }} then {{ braze_currents.sortable_time('event_timestamp', 'time_ms') }} end as set_at
    from {{ ref('int_braze_events') }}
    where {{ braze_currents.in_batch('known_at') }}

),

sightings as (

    select
        user_id,
        known_at,
        -- Whose external id a merge carries is not documented.
        case
            when event_type <> 'users.UserOrphan' and event_timestamp <= {{ batch.clock }}
                then {{ braze_currents.sortable_time('event_timestamp', tie='event_id') }} || external_user_id
        end as latest_external_user_id,
        set_at || app_group_id as latest_app_group_id,
        set_at || country as latest_country,
        set_at || language as latest_language,
        set_at || timezone as latest_timezone,
        set_at || platform as latest_platform
    from events

    union all

    -- A merge names its survivor too, who may have no event of its own.
    select
        orphaned_by_id as user_id,
        known_at,
        null as latest_external_user_id,
        set_at || app_group_id as latest_app_group_id,
        null as latest_country,
        null as latest_language,
        null as latest_timezone,
        null as latest_platform
    from events
    where event_type = 'users.UserOrphan'

)

select
    user_id,
    cast(known_at as date) as known_date,
    max(latest_external_user_id) as latest_external_user_id,
    max(latest_app_group_id) as latest_app_group_id,
    max(latest_country) as latest_country,
    max(latest_language) as latest_language,
    max(latest_timezone) as latest_timezone,
    max(latest_platform) as latest_platform
from sightings
where user_id is not null
group by 1, 2
