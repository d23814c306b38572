{{ config(meta={'strategy': 'append', 'is_record': true, 'lookups': [['user_id']]}) }}
{%- set batch = braze_currents.batch() %}

with new_rows as {{ braze_currents.inlined() }} (

    select * from {{ ref('stg_braze_event_store') }}
    where build_id > {{ batch.after_build_id }}

),

-- A merge names its survivor too, who may have no event of its own.
named as (

    select
        user_id,
        app_group_id,
        build_id
    from new_rows

    union all

    select
        orphaned_by_id as user_id,
        app_group_id,
        build_id
    from new_rows
    where event_type = 'users.UserOrphan'

),

pairs as (

    select
        user_id,
        app_group_id,
        min(build_id) as build_id
    from named
    where user_id is not null
    group by user_id, app_group_id

)

select * from pairs
{%- if batch.is_incremental %}
where not exists (
    select 1 from {{ this }} as seen
    where seen.user_id = pairs.user_id and coalesce(seen.app_group_id, '') = coalesce(pairs.app_group_id, '')
)
{%- endif %}
