{{ config(materialized='braze_batches', meta={'strategy': 'repeat'}) }}
{%- set batch = braze_currents.batch() %}
-- depends_on: {{ ref('int_braze_merge_jumps') }} {{ ref('int_braze_named_profiles') }}

{% if batch.is_first -%}
select distinct
    exclusion_key,
    user_id
from {{ ref('int_braze_named_profiles') }}
where exclusion_key is not null

{%- else -%}
-- Each later pass adds the profiles that were merged into those found so far.
select
    excluded.exclusion_key,
    jumps.user_id
from {{ ref('int_braze_merge_jumps') }} as jumps
inner join {{ this }} as excluded on jumps.into_id = excluded.user_id

{{ dbt.except() }}

select exclusion_key, user_id from {{ this }}
{%- endif %}
