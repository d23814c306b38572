{%- set scope = braze_currents.guard_scope() %}
{% call braze_currents.when_ready() %}
with counts as (

    select
        build_id,
        file_number,
        row_count as delivered,
        0 as kept
    from {{ ref('stg_braze_files') }}
    where build_id > {{ scope.after_build }}

    union all

    select
        build_id,
        file_number,
        0 as delivered,
        count(*) as kept
    from {{ ref('stg_braze_event_store') }}
    where build_id > {{ scope.after_build }} and outcome in ('stored', 'duplicate', 'rejected')
    group by build_id, file_number

)

select
    build_id,
    file_number,
    sum(counts.delivered) as delivered,
    sum(counts.kept) as kept
from counts
group by build_id, file_number
having sum(counts.delivered) <> sum(counts.kept)
{% endcall %}
