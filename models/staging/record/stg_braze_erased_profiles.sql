{{ config(
    alias='int_braze_erased_profiles',
    meta={'strategy': 'repeat', 'is_record': true},
    pre_hook='{{ braze_currents.refuse_sweeping_requests() }}',
    post_hook=['{{ braze_currents.blank_erased_events() }}', '{{ braze_currents.log_erasures() }}']
) }}
{%- set batch = braze_currents.batch() %}
-- depends_on: {{ ref('stg_braze_past_owners') }}

with named as (

    select
        user_id,
        '' as external_id_hash
    from {{ ref('stg_braze_event_store') }}
    where event_type = 'users.UserDeleteRequest' and user_id is not null and build_id > {{ batch.after_build_id }}

    union distinct

    select
        user_id,
        external_id_hash
    from {{ ref('int_braze_named_profiles') }}
    where exclusion_key is null

),

-- Leaving a workspace out of the marts does not undo its merges.
merged_into as (

    select
        user_id,
        into_id
    from {{ ref('int_braze_merge_jumps') }}

    union all

    select
        user_id,
        orphaned_by_id as into_id
    from {{ ref('stg_braze_merges') }}
    where is_in_excluded_workspace and user_id is not null

),

-- Each pass adds the profiles that were merged into those erased so far.
found as (

    select * from named
    {%- if batch.is_incremental %}

    union distinct

    select
        merged_into.user_id,
        erased.external_id_hash
    from merged_into
    inner join {{ this }} as erased on merged_into.into_id = erased.user_id
    {%- endif %}

)

select
    user_id,
    external_id_hash,
    {{ batch.build_id }} as build_id
from found
{%- if batch.is_incremental %}
where not exists (
    select 1 from {{ this }} as erased
    where erased.user_id = found.user_id and erased.external_id_hash = found.external_id_hash
)
{%- endif %}
