{{ config(materialized='braze_erasures', meta={'is_permanent': true}) }}

with requests as ({{ braze_currents.input_rows('braze_erasure_requests') }}),

new_events as {{ braze_currents.inlined() }} (

    select
        event_type,
        user_id,
        external_user_id,
        app_group_id
    from {{ ref('stg_braze_event_store') }}
    where user_id is not null and create_timestamp >= {{ braze_currents.batch_start() }}

),

-- Whose external id a merge carries is not documented, so it names nobody.
external_ids as (

    select distinct
        user_id,
        external_user_id,
        app_group_id
    from new_events
    where
        event_type <> 'users.UserOrphan' and external_user_id is not null
        and (select count(external_id_hash) from requests) > 0

),

named as (

    select
        user_id,
        '' as external_id_hash
    from new_events
    where event_type = 'users.UserDeleteRequest'

    union

    select
        user_id,
        '' as external_id_hash
    from requests
    where user_id is not null

    union

    select
        external_ids.user_id,
        requests.external_id_hash
    from external_ids
    inner join requests on {{ braze_currents.sha256('external_ids.external_user_id') }} = requests.external_id_hash
    where coalesce(external_ids.app_group_id = requests.app_group_id, true)

    {% call braze_currents.once_built() %}
    union select user_id, external_id_hash from {{ this }}
    {% endcall %}

),

erased as (

    select
        user_id,
        external_id_hash
    from named

    union

    select
        paths.user_id,
        named.external_id_hash
    from {{ ref('int_braze_merge_paths') }} as paths
    inner join named on paths.into_id = named.user_id

    {% call braze_currents.once_built() %}
    except select user_id, external_id_hash from {{ this }}
    {% endcall %}

)

select
    user_id,
    external_id_hash,
    0 as build_id
from erased
