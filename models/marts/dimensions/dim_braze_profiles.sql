{{ config(materialized='braze_table') }}

{%- set features = braze_currents.profile_features() %}

with history as ({{ braze_currents.lifetime_history(
    braze_currents.feature_parts(features), ref('int_braze_profile_days'), ref('int_braze_profile_totals')
) }}),

seen as (

    select
        user_id,
        {{ braze_currents.merge_features(features) }}
    from history
    group by user_id

),

-- A historical merge can name profiles that no event does.
profiles as (

    select user_id from seen
    union
    select user_id from {{ ref('int_braze_merges') }}
    union
    select orphaned_by_id as user_id from {{ ref('int_braze_merges') }}

)

select
    profiles.user_id,
    coalesce(paths.into_id, profiles.user_id) as customer_id,
    paths.into_id is not null as is_orphaned,
    profiles.user_id in (select erased.user_id from {{ ref('int_braze_erased_profiles') }} as erased) as is_erased,
    counted.known_date as orphaned_date,
    {{ braze_currents.finish_features(features) }}
from profiles
left join seen on profiles.user_id = seen.user_id
left join {{ ref('int_braze_merges') }} as counted on profiles.user_id = counted.user_id
left join {{ ref('int_braze_merge_paths') }} as paths on profiles.user_id = paths.user_id and paths.is_survivor
