{{ config(materialized='braze_batches', meta={'strategy': 'whole', 'lookups': [['user_id']]}) }}
{%- do braze_currents.batch() %}
{%- set by_date = '(partition by user_id order by from_date)' %}

-- On each day, a profile belongs to the farthest profile that the merges known by then lead to.
with jumps as (

    select
        jumps.user_id,
        jumps.into_id,
        cast(jumps.known_at as date) as from_date,
        row_number() over (partition by jumps.user_id, cast(jumps.known_at as date) order by jumps.steps desc) as nearness
    from {{ ref('int_braze_merge_jumps') }} as jumps
    where not exists (
        select 1 from {{ ref('int_braze_excluded_profiles') }} as excluded
        where excluded.user_id = jumps.user_id
    )

)

select
    user_id,
    into_id,
    from_date,
    coalesce(lead(from_date) over {{ by_date }}, date '9999-12-31') as until_date,
    lead(from_date) over {{ by_date }} is null as is_survivor
from jumps
where nearness = 1
