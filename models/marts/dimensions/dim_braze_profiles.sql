{{ config(materialized='braze_batches', meta={'strategy': 'whole', 'lookups': [['user_id']]}) }}
{%- do braze_currents.batch() %}

-- A historical merge can name profiles that no event does.
with profiles as (

    select user_id from {{ ref('int_braze_profiles_today') }}
    union distinct
    select user_id from {{ ref('int_braze_merges') }}
    union distinct
    select orphaned_by_id as user_id from {{ ref('int_braze_merges') }}

),

erased as (

    select distinct user_id from {{ ref('stg_braze_erased_profiles') }}

)

select
    profiles.user_id,
    coalesce(roots.into_id, profiles.user_id) as customer_id,
    roots.into_id is not null as is_orphaned,
    erased.user_id is not null as is_erased,
    merged.known_date as orphaned_date,
    today.first_known_date,
    today.identified_date,
    {{ braze_currents.value_of('today.latest_app_group_id') }} as app_group_id
from profiles
left join {{ ref('int_braze_profiles_today') }} as today on profiles.user_id = today.user_id
left join {{ ref('int_braze_merges') }} as merged on profiles.user_id = merged.user_id
left join {{ ref('int_braze_merge_roots') }} as roots on profiles.user_id = roots.user_id
left join erased on profiles.user_id = erased.user_id
