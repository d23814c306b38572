-- depends_on: {{ ref('snapshot_braze_customers') }} {{ ref('int_braze_export_ids') }}

-- An interrupted build has closed days that these two tables do not hold yet.
with reached as ({{ braze_currents.newest_progress(
    ref('stg_braze_progress'), "node_id in ('model.braze_currents.snapshot_braze_customers', 'model.braze_currents.int_braze_export_ids')"
) }}),

-- A day goes out again when it is closed again, when its snapshot rows change, or when a setting changes what is shown.
changes as (

    select
        day,
        closed_at as changed_at
    from {{ ref('stg_braze_closed_days') }}

    union all

    select
        day,
        changed_at
    from {{ ref('stg_braze_seals') }}

    union all

    select
        closed.day,
        builds.resent_at as changed_at
    from {{ ref('stg_braze_closed_days') }} as closed
    inner join {{ ref('stg_braze_builds') }} as builds on builds.resent_at is not null

)

select
    closed.day,
    max(changes.changed_at) as updated_at
from {{ ref('stg_braze_closed_days') }} as closed
inner join changes on closed.day = changes.day
where closed.build_id <= (
    select min(reached.build_id) from reached
    having count(*) = 2
)
group by closed.day
