{{ config(meta={'strategy': 'append', 'is_record': true}) }}
{%- set batch = braze_currents.batch() %}

select
    user_id,
    into_id as customer_id
from {{ ref('int_braze_merge_paths') }}
{%- if batch.is_incremental %}

{{ dbt.except() }}

select user_id, customer_id from {{ this }}
{%- endif %}
