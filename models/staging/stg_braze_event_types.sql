{{ config(materialized='braze_batches', meta={'strategy': 'whole'}) }}
{%- do braze_currents.batch() %}
-- depends_on: {{ ref('stg_braze_runs') }}

-- A copy, because dbt empties a seed while it loads it, and readers of the facts must not wait for that.
select
    event_type,
    channel,
    action,
    outcome,
    is_message,
    is_outcome,
    is_conversion,
    is_conversion_copy
from {{ ref('braze_currents', 'braze_event_types') }}
