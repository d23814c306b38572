{{ config(materialized='braze_store') }}
{{ braze_currents.depend_on_inputs() }}

-- Run for each chunk of new deliveries, which arrive earliest hour first. The batch starts on the first open day.

-- Read apart from the whole rows, which DuckDB would otherwise copy to read them twice.
with keys as {{ braze_currents.computed_once() }} (

    select
        delivery_id,
        delivered_at,
        event_type,
        {{ braze_currents.clean_text('id') }} as event_id
    from {{ source('braze', 'currents').include(database=false, schema=false).render() }}
    where {{ braze_currents.clean_time('time') }} is not null

),

stored as (

    select
        event_type,
        event_id
    from {{ this }}
    where
        outcome = 'stored'
        and event_type in (select distinct keys.event_type from keys)
        and {{ braze_currents.may_be_in('keys', 'event_id') }}

),

repeats as (

    select delivery_id
    from keys
    where {{ braze_currents.may_repeat('keys', ['event_id']) }}
    qualify row_number() over (partition by event_type, event_id order by delivered_at, delivery_id) > 1

    union

    select keys.delivery_id
    from stored
    inner join keys on stored.event_type = keys.event_type and stored.event_id = keys.event_id

),

judged as (

    select
        *,
        case
            when not is_usable then 'rejected'
            when delivery_id in (select repeats.delivery_id from repeats) then 'duplicate'
            else 'stored'
        end as outcome,
        {{ braze_currents.stamp('delivered_at', braze_currents.batch_start()) }} as create_timestamp,
        -- A row with no user_id could never be erased.
        user_id is null and {{ braze_currents.setting('include_pii') is not true }} as is_anonymous
    from {{ ref('stg_braze_deliveries') }}

),

blanked as (

    select
        file_number,
        delivery_id,
        outcome,
        problem,
        has_bad_json,
        event_type,
        event_id,
        event_timestamp,
        unusable_time,
        delivered_at,
        create_timestamp,
        user_id,
        is_anonymous,
        {{ braze_currents.payload('is_anonymous') }}
    from judged

)

select
    file_number,
    delivery_id,
    outcome,
    event_type,
    event_id,
    event_timestamp,
    unusable_time,
    delivered_at,
    create_timestamp,
    greatest(event_timestamp, create_timestamp) as known_at,
    is_anonymous or outcome = 'duplicate' as is_blanked,
    -- A duplicate keeps its key and its hour, which restating needs, and no second copy of the payload.
    {%- for column in ['problem', 'has_bad_json', 'user_id'] + braze_currents.payload_columns() | list %}
    case when outcome <> 'duplicate' then {{ column }} end as {{ column }}{{ ',' if not loop.last }}
    {%- endfor %}
from blanked
