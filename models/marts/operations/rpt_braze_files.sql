with readings as (

    select
        files.*,
        row_number() over (partition by files.file_path order by files.build_id desc, files.file_number desc) as recency
    from {{ ref('stg_braze_files') }} as files
    inner join {{ ref('stg_braze_latest_build') }} as build on files.build_id <= build.build_id
    -- Every build tries the failed files again, so one that the latest did not try is gone.
    where files.file_path is not null and (files.error is null or files.build_id = build.build_id)

)

select
    file_path,
    case when error is null then 'loaded' else 'failed' end as status,
    row_count,
    error,
    event_type,
    delivered_at,
    build_id
from readings
where recency = 1
