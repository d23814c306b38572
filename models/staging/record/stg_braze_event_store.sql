{{ config(
    materialized='braze_store',
    meta={'is_record': true, 'lookups': [['event_type', 'event_id'], ['build_id', 'delivery_id'], ['user_id'], ['known_at'], ['create_timestamp']]},
    post_hook='{{ braze_currents.restamp_reopened_days() }}'
) }}
{%- do braze_currents.batch() %}
{%- set run = braze_currents.run_to_store() %}
{%- set blanked = braze_currents.blanked_payload() %}
-- depends_on: {{ ref('stg_braze_runs') }} {{ ref('stg_braze_files') }} {{ ref('stg_braze_inputs') }} {{ ref('stg_braze_event_types') }}
{%- for seed in braze_currents.demo_seeds() %}
-- depends_on: {{ ref(seed) }}
{%- endfor %}

-- This runs for each chunk of new deliveries, which arrive earliest hour first. Their keys are read apart from the whole rows.
with keys as {{ braze_currents.computed_once() }} (

    select
        delivery_id,
        delivered_at,
        {{ braze_currents.bytewise('event_type') }} as event_type,
        {{ braze_currents.clean_text('id') }} as event_id
    from {{ braze_currents.landing(source('braze', 'currents')) }} as landed
    where {{ braze_currents.clean_time('landed.time') }} is not null

),

ranked as (

    select
        delivery_id,
        row_number() over (partition by event_type, event_id order by delivered_at, delivery_id) as copy_number
    from keys
    where {{ braze_currents.may_repeat('keys', ['event_id']) }}

),

repeats as (

    select delivery_id from ranked
    where copy_number > 1

    union distinct

    select keys.delivery_id
    from (
        select
            event_type,
            event_id
        from {{ this }} as store
        where
            outcome = 'stored' and {{ run.is_kept }}
            and event_type in (select distinct keys.event_type from keys)
            and {{ braze_currents.may_be_in('keys', 'event_id') }}
    ) as earlier
    inner join keys on earlier.event_type = keys.event_type and earlier.event_id = keys.event_id

),

judged as (

    select
        *,
        case
            when not is_usable then 'rejected'
            when delivery_id in (select repeats.delivery_id from repeats) then 'duplicate'
            else 'stored'
        end as outcome,
        -- An event that is delivered for a closed day enters the record on the first open day.
        greatest(delivered_at, cast({{ run.open_from }} as timestamp)) as create_timestamp,
        -- A row with no user_id could never be erased, so it is stored blanked.
        user_id is null and {{ braze_currents.setting('include_pii') is not true }} as is_anonymous
    from {{ ref('stg_braze_deliveries') }} as deliveries
    {{ braze_currents.columns_computed_once() }}

)

select
    {{ run.build_id }} as build_id,
    {{ run.started_at }} as loaded_at,
    file_number,
    delivery_id,
    outcome,
    event_type,
    event_id,
    event_timestamp,
    unusable_time,
    delivered_at,
    create_timestamp,
    greatest(coalesce(event_timestamp, create_timestamp), create_timestamp) as known_at,
    is_anonymous or outcome = 'duplicate' as is_blanked,
    -- A duplicate keeps its key and its hour, which restating needs, and no second copy of the payload.
    {%- for column in ['problem', 'has_bad_json', 'user_id'] + braze_currents.payload_columns() | list %}
    case
        when outcome = 'duplicate' then null
        {%- if column in blanked %}
        when is_anonymous then {{ blanked[column] }}
        {%- endif %}
        else {{ column }}
    end as {{ column }}{{ ',' if not loop.last }}
    {%- endfor %}
from judged
