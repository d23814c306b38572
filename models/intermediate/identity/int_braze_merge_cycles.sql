{{ config(materialized='braze_batches', meta={'strategy': 'repeat'}) }}
{%- set batch = braze_currents.batch() %}
-- depends_on: {{ ref('int_braze_first_merges') }}

-- Each pass joins two walks along the merges into one twice as long. A walk that reaches a survivor has nothing to join.
with walks as (

    {% if batch.is_first -%}
    select
        user_id,
        orphaned_by_id as reached_id,
        1 as steps,
        known_rank as last_known_rank
    from {{ ref('int_braze_first_merges') }}
    {%- else -%}
    select * from {{ this }}
    where not is_cycle and steps = (select max(so_far.steps) from {{ this }} as so_far)
    {%- endif %}

)

select
    first_half.user_id,
    second_half.reached_id,
    first_half.steps * 2 as steps,
    greatest(first_half.last_known_rank, second_half.last_known_rank) as last_known_rank,
    -- Both halves hold the same merge only if the walk has gone round a cycle, whose last known merge that is.
    first_half.last_known_rank = second_half.last_known_rank as is_cycle
from walks as first_half
inner join walks as second_half on first_half.reached_id = second_half.user_id
