{{ config(meta={'strategy': 'keys', 'key': ['exclusion_key', 'build_id', 'delivery_id', 'profile_id'], 'is_record': true}) }}
{%- set batch = braze_currents.batch() %}
{%- set from_build_id = braze_currents.first_build_to_match(batch) %}
-- depends_on: {{ ref('stg_braze_exclusions') }} {{ ref('stg_braze_seen_profiles') }}

with deliveries as {{ braze_currents.inlined() }} (

    select * from {{ ref('stg_braze_event_store') }}
    where outcome <> 'duplicate' and build_id >= {{ from_build_id }}

),

matched as (

    select
        exclusion_key,
        build_id,
        delivery_id,
        '' as profile_id
    from {{ ref('int_braze_exclusion_matches') }}
    where build_id >= {{ from_build_id }}

    -- A merge into an excluded profile goes too, or it would name that profile.
    {%- for column in ['user_id', 'orphaned_by_id'] %}

    union distinct

    select
        profiles.exclusion_key,
        deliveries.build_id,
        deliveries.delivery_id,
        profiles.user_id as profile_id
    from deliveries
    inner join {{ ref('int_braze_excluded_profiles') }} as profiles on deliveries.{{ column }} = profiles.user_id
    {%- endfor %}

),

recorded as (

    select
        exclusion_key,
        build_id,
        delivery_id,
        profile_id
    {%- if batch.is_incremental %}
    from {{ this }}
    where is_excluded and build_id >= {{ from_build_id }}
    {%- else %}
    from matched
    where false
    {%- endif %}

),

changes as (

    select
        *,
        true as is_excluded
    from (select * from matched {{ dbt.except() }} select * from recorded) as added -- noqa: PRS

    union all -- noqa: PRS

    select
        *,
        false as is_excluded
    from (select * from recorded {{ dbt.except() }} select * from matched) as let_back_in

)

select
    changes.*,
    runs.build_id as changed_build_id,
    runs.started_at as changed_at
from changes
inner join {{ ref('stg_braze_runs') }} as runs on runs.build_id = {{ batch.build_id }}
