{{ config(materialized='braze_batches', meta={'strategy': 'repeat'}) }}
{%- set batch = braze_currents.batch() %}
-- depends_on: {{ ref('int_braze_first_merges') }} {{ ref('int_braze_merge_cycles') }}

{% if batch.is_first -%}
-- The merges that count. In a cycle, the last known one is ignored.
select
    merged.user_id,
    merged.orphaned_by_id as into_id,
    1 as steps,
    merged.known_at
from {{ ref('int_braze_first_merges') }} as merged
where not exists (
    select 1 from {{ ref('int_braze_merge_cycles') }} as cycles
    where cycles.is_cycle and cycles.last_known_rank = merged.known_rank
)

{%- else -%}
-- Each later pass goes on from the farthest profile reached, by that profile's own jumps, and so doubles the reach.
with ranked as (

    select
        *,
        row_number() over (partition by user_id order by steps desc) = 1 as is_farthest,
        row_number() over (partition by user_id, cast(known_at as date) order by steps desc) = 1 as is_farthest_that_day
    from {{ this }}

),

-- A jump is known once every merge in it is.
joined as (

    select
        so_far.user_id,
        onward.into_id,
        so_far.steps + onward.steps as steps,
        greatest(so_far.known_at, onward.known_at) as known_at
    from ranked as so_far
    inner join ranked as onward on so_far.into_id = onward.user_id
    where so_far.is_farthest and onward.is_farthest_that_day

),

numbered as (

    select
        *,
        row_number() over (partition by user_id, cast(known_at as date) order by steps desc) as nearness
    from joined

)

select
    user_id,
    into_id,
    steps,
    known_at
from numbered
where nearness = 1
{%- endif %}
