with deliveries as {{ braze_currents.inlined() }} (

    select * from {{ ref('stg_braze_event_store') }}
    where outcome <> 'duplicate'

),

exclusions as {{ braze_currents.inlined() }} (

    select * from {{ ref('stg_braze_exclusions') }}

),

excluded_files as (

    select
        exclusions.row_key,
        exclusions.kind,
        files.build_id,
        files.file_number
    from exclusions
    inner join {{ ref('stg_braze_files') }} as files on left(files.file_path, length(exclusions.value)) = exclusions.value
    where exclusions.kind = 'file'

),

workspace_members as (

    select
        exclusions.row_key,
        exclusions.kind,
        seen.user_id
    from exclusions
    inner join {{ ref('stg_braze_seen_profiles') }} as seen on exclusions.value = seen.app_group_id
    where exclusions.kind = 'app_group_id'

)

{%- set columns = 'deliveries.build_id, deliveries.delivery_id, deliveries.event_type' %}
{% for kind in ['event_id', 'app_id', 'app_group_id'] %}
select exclusions.row_key as exclusion_key, exclusions.kind, {{ columns }}  -- noqa: LT09
from deliveries
inner join exclusions on deliveries.{{ kind }} = exclusions.value and exclusions.kind = '{{ kind }}'
where coalesce(deliveries.app_group_id = exclusions.app_group_id, true)

union all
{% endfor %}
-- An event with no workspace goes by its profile's.
select members.row_key as exclusion_key, members.kind, {{ columns }}  -- noqa: LT09
from deliveries
inner join workspace_members as members on deliveries.user_id = members.user_id
where deliveries.app_group_id is null

union all

select files.row_key as exclusion_key, files.kind, {{ columns }}  -- noqa: LT09
from deliveries
inner join excluded_files as files on deliveries.build_id = files.build_id and deliveries.file_number = files.file_number
