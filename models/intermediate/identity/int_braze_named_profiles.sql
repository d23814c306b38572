with listed as (

    select
        line,
        cast(null as {{ dbt.type_string() }}) as exclusion_key,
        user_id,
        external_id_hash,
        app_group_id
    from {{ ref('stg_braze_erasure_requests') }}

    union all

    select
        line,
        row_key as exclusion_key,
        case when kind = 'user_id' then value end as user_id,
        case when kind = 'external_user_id' then value end as external_id_hash,
        app_group_id
    from {{ ref('stg_braze_exclusions') }}
    where kind in ('user_id', 'external_user_id')

),

by_external_id as (

    select
        listed.line,
        listed.exclusion_key,
        matched.user_id,
        listed.external_id_hash
    from listed
    inner join {{ ref('stg_braze_matched_ids') }} as matched on listed.external_id_hash = matched.external_id_hash
    left join {{ ref('stg_braze_seen_profiles') }} as seen on matched.user_id = seen.user_id and seen.app_group_id is not null
    -- A profile goes by the workspace of any of its events. One whose events name none could be in any.
    where coalesce(seen.app_group_id = listed.app_group_id, true)

),

-- Text that is nobody's user_id may be an external id in the wrong column, so it must get no further.
known_ids as (

    select user_id from {{ ref('stg_braze_seen_profiles') }}
    union all
    select user_id from {{ ref('stg_braze_historical_merges') }}
    union all
    select orphaned_by_id as user_id from {{ ref('stg_braze_historical_merges') }}

)

select * from by_external_id

union distinct

select
    listed.line,
    listed.exclusion_key,
    listed.user_id,
    '' as external_id_hash
from known_ids
inner join listed on known_ids.user_id = listed.user_id
