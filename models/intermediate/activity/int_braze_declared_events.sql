select * from {{ ref('int_braze_events') }}
