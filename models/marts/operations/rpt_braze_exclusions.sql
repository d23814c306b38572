with matched as (

    select distinct
        exclusion_key,
        build_id,
        delivery_id
    from {{ ref('stg_braze_excluded_events') }}
    where is_excluded

)

select
    exclusions.line,
    exclusions.kind,
    case when exclusions.kind <> 'external_user_id' then exclusions.value end as value,
    exclusions.app_group_id,
    exclusions.note,
    count(matched.exclusion_key) as event_count
from {{ ref('stg_braze_exclusions') }} as exclusions
left join matched on exclusions.row_key = matched.exclusion_key
group by exclusions.row_key, exclusions.line, exclusions.kind, exclusions.value, exclusions.app_group_id, exclusions.note
