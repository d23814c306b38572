with left_out as (

    select user_id from {{ ref('dim_braze_profiles') }}
    where is_orphaned or is_erased

    union all

    select user_id from {{ ref('int_braze_excluded_profiles') }}

),

candidates as ({{ braze_currents.merge_candidates('left_out') }})

select
    user_id,
    kept_user_id,
    app_group_id,
    kept_by_rule,
    case kept_by_rule
        when 1 then 'identified, latest session'
        when 2 then 'identified, last updated'
        when 3 then 'anonymous, latest session'
        else 'anonymous, last updated'
    end as kept_because,
    is_identified,
    would_merge
from candidates
