select * from {{ ref('stg_braze_builds') }}
order by build_id desc
limit 1
