{{ config(alias='int_braze_applied_merges', meta={'strategy': 'append', 'is_record': true}) }}
{%- set batch = braze_currents.batch() %}

-- Merged away, excluded, or to be erased. Erasure comes later in the build, and would take all that was merged into its profile.
with left_out as (

    select user_id from {{ ref('stg_braze_event_store') }}
    where event_type = 'users.UserDeleteRequest' or (event_type = 'users.UserOrphan' and user_id <> orphaned_by_id)

    union all

    select user_id from {{ ref('stg_braze_historical_merges') }}
    where user_id <> orphaned_by_id

    union all

    select user_id from {{ ref('int_braze_named_profiles') }}
    {%- if batch.is_incremental %}

    union all

    select user_id from {{ this }}
    {%- endif %}

),

candidates as ({{ braze_currents.merge_candidates('left_out') }})

-- A build's clock is never in a closed day, so no closed day changes.
select
    user_id,
    kept_user_id as orphaned_by_id,
    {{ batch.clock }} as found_at
from candidates
where would_merge and {{ braze_currents.setting('apply_merge_candidates') is true }}
