with closings as (

    select
        *,
        row_number() over (partition by day order by build_id desc) as recency
    from {{ ref('stg_braze_days') }}

)

select
    closings.day,
    closings.build_id,
    closings.closed_at,
    closings.closed_by,
    closings.row_count,
    closings.row_count - coalesce(closings.excluded_count, 0) as event_count,
    closings.checksum,
    closings.hash_probe
from closings
inner join {{ ref('stg_braze_latest_build') }} as build on closings.day >= build.first_date
where closings.recency = 1
