{{ config(materialized='braze_table') }}

-- A profile reaches another on the day that the last merge between them becomes known.
with recursive paths as (

    select
        user_id,
        orphaned_by_id as into_id,
        known_date as from_date
    from {{ ref('int_braze_merges') }}

    union all

    select
        paths.user_id,
        counted.orphaned_by_id as into_id,
        greatest(paths.from_date, counted.known_date) as from_date
    from paths
    inner join {{ ref('int_braze_merges') }} as counted on paths.into_id = counted.user_id

)

select
    paths.user_id,
    paths.into_id,
    paths.from_date,
    coalesce(onward.known_date, date '9999-12-31') as until_date,
    onward.user_id is null as is_survivor
from paths
left join {{ ref('int_braze_merges') }} as onward on paths.into_id = onward.user_id
