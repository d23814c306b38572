{{ config(materialized='table', post_hook='{{ braze_currents.stop_at_input_problem(this) }}') }}

with checked as (
    select
        typed.input,
        typed.place,
        typed.line,
        coalesce(
            typed.problem, typed.place || ', ' || typed.unit || ' ' || {{ braze_currents.as_text('typed.line') }} || ', column ' || problems.cause
        ) as problem,
        typed.user_id,
        typed.orphaned_by_id,
        typed.merged_at,
        case when typed.input = 'braze_erasure_requests' then typed.external_id_hash end as external_id_hash,
        typed.app_group_id,
        typed.currency,
        case when typed.input = 'braze_exchange_rates' then typed.typed_date end as rate_date,
        typed.rate,
        case when typed.input = 'braze_dashboard_figures' then typed.typed_date end as figure_date,
        cast(typed.sessions as bigint) as sessions,
        cast(typed.purchases as bigint) as purchases,
        typed.kind,
        case when typed.kind = 'external_user_id' then typed.external_id_hash else typed.value end as value,
        typed.note
    from {{ ref('stg_braze_input_values') }} as typed
    left join {{ ref('stg_braze_input_problems') }} as problems
        on typed.input = problems.input and typed.place = problems.place and typed.line = problems.line
)

select
    checked.*,
    {{ braze_currents.input_row_key('checked') }} as row_key
from checked
