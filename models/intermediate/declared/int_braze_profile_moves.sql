{{ config(materialized='braze_batches', meta={'strategy': 'append'}) }}
{%- set batch = braze_currents.batch() %}

with logged as (

    {% if batch.is_incremental -%}
    select
        user_id,
        to_id,
        row_number() over (partition by user_id order by build_id desc) as recency
    from {{ this }}
    {%- else -%}
    select
        user_id,
        into_id as to_id,
        1 as recency
    from {{ ref('int_braze_merge_roots') }}
    where false
    {%- endif %}

),

earlier as (

    select
        user_id,
        to_id
    from logged
    where recency = 1

),

-- A profile that is in no merge is its own customer.
compared as (

    select
        coalesce(roots.user_id, earlier.user_id) as user_id,
        coalesce(earlier.to_id, roots.user_id) as from_id,
        coalesce(roots.into_id, earlier.user_id) as to_id
    from {{ ref('int_braze_merge_roots') }} as roots
    full outer join earlier on roots.user_id = earlier.user_id

)

select
    user_id,
    from_id,
    to_id,
    {{ batch.build_id }} as build_id
from compared
where from_id <> to_id
