select
    user_id,
    orphaned_by_id,
    known_at,
    event_timestamp,
    event_id
from {{ ref('stg_braze_event_store') }}
where outcome = 'stored' and event_type = 'users.UserOrphan'

union all

select
    user_id,
    orphaned_by_id,
    merged_at as known_at,
    merged_at as event_timestamp,
    user_id || ' ' || orphaned_by_id as event_id
from ({{ braze_currents.input_rows('braze_historical_merges') }}) as historical

{%- set applied = braze_currents.applied_merges() %}
{%- if applied %}

union all

select
    user_id,
    orphaned_by_id,
    found_at as known_at,
    found_at as event_timestamp,
    user_id || ' ' || orphaned_by_id as event_id
from {{ applied }}
{%- endif %}
