{{ config(materialized='braze_batches', meta={'strategy': 'append'}) }}
{%- set batch = braze_currents.batch() %}

with logged as (

    {% if batch.is_incremental -%}
    select
        user_id,
        to_id,
        move_number,
        max(move_number) over (partition by user_id) as last_number
    from {{ this }}
    {%- else -%}
    {{ braze_currents.no_rows({'user_id': 'string', 'to_id': 'string', 'move_number': 'integer', 'last_number': 'integer'}) }}
    {%- endif %}

),

earlier as (

    select * from logged
    where move_number = last_number

),

-- A profile that is in no merge is its own customer.
compared as (

    select
        coalesce(roots.user_id, earlier.user_id) as user_id,
        coalesce(earlier.move_number, 0) + 1 as move_number,
        coalesce(earlier.to_id, roots.user_id) as from_id,
        coalesce(roots.into_id, earlier.user_id) as to_id
    from {{ ref('int_braze_merge_roots') }} as roots
    full outer join earlier on roots.user_id = earlier.user_id

)

select
    *,
    {{ batch.build_id }} as build_id
from compared
where from_id <> to_id
