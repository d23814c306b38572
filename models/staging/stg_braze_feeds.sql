with listed as (

    select
        build_id,
        feed
    from {{ ref('stg_braze_files') }}
    where file_path is null

),

loaded as (

    select
        feed,
        max(delivered_at) as last_file_at
    from {{ ref('stg_braze_files') }}
    where error is null
    group by feed

)

select
    listed.build_id,
    listed.feed,
    loaded.last_file_at
from listed
left join loaded on listed.feed = loaded.feed
