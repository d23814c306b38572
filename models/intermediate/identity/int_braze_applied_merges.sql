{{ config(
    enabled=braze_currents.setting('apply_merge_candidates') is true,
    materialized='braze_by_key',
    meta={'key': 'user_id', 'is_permanent': true}
) }}

with requests as ({{ braze_currents.input_rows('braze_erasure_requests') }}),

-- Merged away, or to be erased. Erasure comes later in the build, and would take all that was merged into its profile.
left_out as (

    select user_id from {{ ref('stg_braze_event_store') }}
    where event_type = 'users.UserDeleteRequest' or (event_type = 'users.UserOrphan' and user_id <> orphaned_by_id)

    union all

    select user_id from ({{ braze_currents.input_rows('braze_historical_merges') }}) as historical
    where user_id <> orphaned_by_id

    union all

    select user_id from requests

    union all

    select named.user_id
    from (select distinct user_id, external_user_id from {{ ref('stg_braze_event_store') }}) as named  -- noqa: LT09
    inner join requests on {{ braze_currents.sha256('named.external_user_id') }} = requests.external_id_hash

    {% call braze_currents.once_built() %}
    union all select user_id from {{ this }}
    {% endcall %}

),

candidates as ({{ braze_currents.merge_candidates('left_out') }})

-- A build's clock is never in a closed day, so no closed day changes.
select
    candidates.user_id,
    candidates.kept_user_id as orphaned_by_id,
    build.as_of as found_at
from candidates
cross join ({{ braze_currents.last_build_row() }}) as build
where candidates.would_merge
