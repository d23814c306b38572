-- Every derived table has reached the latest build. One that a partial or interrupted build left behind has not.
-- depends_on: {{ ref('snapshot_braze_customers') }} {{ ref('dim_braze_customers') }} {{ ref('dim_braze_sessions') }}
-- depends_on: {{ ref('dim_braze_visits') }} {{ ref('int_braze_export_ids') }}

select model_id
from {{ braze_currents.ledger_ref('progress') }}
where model_id in ('{{ braze_currents.derived_parents(model.unique_id, []) | join("', '") if execute }}')  -- noqa: LT05
group by model_id
having max_by(build_id, run_number) < (
    select max(builds.build_id) from {{ braze_currents.ledger('builds') }} as builds
    where builds.changed_from is not null
)
