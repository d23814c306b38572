with left_out as (

    select user_id from {{ ref('dim_braze_profiles') }}
    where is_orphaned or is_erased

),

candidates as ({{ braze_currents.merge_candidates('left_out') }})

select * from candidates
