-- depends_on: {{ ref('snapshot_braze_customers') }} {{ ref('int_braze_export_ids') }}

-- An interrupted build has closed days that these two tables do not hold yet.
with reached as (

    select max_by(build_id, run_number) as build_id
    from {{ braze_currents.ledger_ref('progress') }}
    where model_id in ('model.braze_currents.snapshot_braze_customers', 'model.braze_currents.int_braze_export_ids')
    group by model_id

),

redefined as (

    select
        max(build_id) as build_id,
        max(built_at) as built_at
    from {{ braze_currents.ledger('builds') }}
    where is_redefined

)

select
    closed.day,
    greatest(closed.closed_at, redefined.built_at) as updated_at
from ({{ braze_currents.closed_days() }}) as closed
cross join redefined
where greatest(closed.build_id, redefined.build_id) <= (
    select min(reached.build_id) from reached
    having count(*) = 2
)
