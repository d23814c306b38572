{{ config(materialized='braze_table') }}

with recursive first_merges as (

    select
        user_id,
        orphaned_by_id,
        known_at,
        event_timestamp,
        event_id
    from {{ ref('stg_braze_merges') }}
    where user_id <> orphaned_by_id
    qualify row_number() over (partition by user_id order by known_at, event_timestamp, event_id) = 1

),

ranked as (

    select
        user_id,
        orphaned_by_id,
        known_at,
        row_number() over (order by known_at, event_timestamp, event_id) as known_rank
    from first_merges

),

-- From each merge, follow the merges known before it. If they lead back to its profile, it closed a cycle.
-- A walk that runs into another cycle stops on meeting a landmark that it drops at steps 1, 2, 4, 8...
walks as (

    select
        user_id,
        known_rank,
        orphaned_by_id as reached_id,
        user_id as landmark_id,
        1 as steps
    from ranked

    union all

    select
        walks.user_id,
        walks.known_rank,
        ranked.orphaned_by_id as reached_id,
        case when (walks.steps & (walks.steps - 1)) = 0 then walks.reached_id else walks.landmark_id end as landmark_id,
        walks.steps + 1 as steps
    from walks
    inner join ranked on walks.reached_id = ranked.user_id and walks.known_rank > ranked.known_rank
    where walks.reached_id <> walks.landmark_id

)

select
    user_id,
    orphaned_by_id,
    cast(known_at as date) as known_date
from ranked
where user_id not in (
    select walks.user_id from walks
    where walks.reached_id = walks.user_id
)
