select
    user_id,
    user_id as customer_id,
    date '1970-01-01' as from_date,
    known_date as until_date
from {{ ref('int_braze_merges') }}

union all

select
    user_id,
    into_id as customer_id,
    from_date,
    until_date
from {{ ref('int_braze_merge_paths') }}
