select
    file_path,
    case when error is null then 'loaded' else 'failed' end as status,
    row_count,
    error,
    event_type,
    delivered_at,
    build_id
from {{ braze_currents.ledger_ref('files') }}
-- Every build tries the failed files again, so one that the latest did not try is gone.
where error is null or build_id = (select max(builds.build_id) from {{ braze_currents.ledger('builds') }} as builds)
qualify row_number() over (partition by file_path order by build_id desc) = 1
