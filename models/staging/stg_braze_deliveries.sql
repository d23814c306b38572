{{ config(materialized='ephemeral') }}
{%- set max_json_mib = 8 %}
-- depends_on: {{ ref('stg_braze_runs') }}

with cleaned as (

    select
        file_number,
        delivery_id,
        delivered_at,
        {{ braze_currents.bytewise('event_type') }} as event_type,
        {{ braze_currents.clean_text('id') }} as event_id,
        landed.time as delivered_time,
        {{ braze_currents.clean_time('landed.time') }} as event_timestamp,
        {%- for field in ['user_id', 'external_user_id', 'app_id', 'app_group_id', 'button_action_type', 'subscription_group_id']
            + braze_currents.text_fields() %}
        {{ braze_currents.clean_text(field) }} as {{ field }},
        {%- endfor %}
        case when suspected_bot_click_reason not in ('', '[]', '{}', 'null') then suspected_bot_click_reason end as suspected_bot_click_reason,
        {{ braze_currents.try_cast('time_ms', 'bigint') }} as time_ms,
        {{ braze_currents.clean_float('duration') }} as duration,
        {{ braze_currents.clean_float('price') }} as price,
        {{ braze_currents.try_cast('conversion_behavior_index', 'integer') }} as conversion_behavior_index,
        {{ braze_currents.try_cast('in_control_group', 'boolean') }} as in_control_group,
        {{ braze_currents.try_cast('is_suspected_bot_click', 'boolean') }} as is_suspected_bot_click,
        fields
    from {{ braze_currents.landing(source('braze', 'currents')) }} as landed

),

inspected as (

    select
        *,
        event_type = 'users.behaviors.Purchase' as is_purchase,
        event_type = 'users.behaviors.CustomEvent'
        and name in ('ecommerce.order_placed', 'ecommerce.order_refunded', 'ecommerce.order_cancelled') as is_order,
        {%- for field in ['properties', 'custom_attributes'] %}
        case
            when {{ braze_currents.byte_length(field) }} > {{ max_json_mib * 2**20 }}
                then '{{ field }} is larger than the limit of {{ max_json_mib }} MiB'
            when {{ field }} is not null and not {{ braze_currents.is_json(field) }} then '{{ field }} is not valid JSON'
        end as {{ field }}_problem{{ ',' if not loop.last }}
        {%- endfor %}
    from cleaned

),

priced as (

    select
        *,
        case
            when is_purchase then {{ braze_currents.try_cast(braze_currents.value_text('price', 'double'), 'decimal(18, 6)') }}
            when is_order and properties_problem is null
                then {{ braze_currents.try_cast(braze_currents.json_text('properties', 'total_value'), 'decimal(18, 6)') }}
        end as total,
        case
            when is_purchase then upper(trim(currency))
            when is_order and properties_problem is null
                then upper(trim({{ braze_currents.json_text('properties', 'currency') }}))
        end as total_currency,
        -- Erasure removes the order's id and keeps this, so that a repeated order still counts once.
        case
            when is_order and properties_problem is null
                then {{ dbt.hash('nullif(' ~ braze_currents.json_text('properties', 'order_id') ~ ", '')") }}
        end as order_key
    from inspected

)

select
    *,
    event_id is not null and event_timestamp is not null as is_usable,
    case when event_timestamp is null then delivered_time end as unusable_time,
    case when is_purchase or total >= 0 then total end as order_total,
    -- Erasure keeps the currency, so it must not be able to hold anything else.
    case when length(total_currency) between 1 and 5 then total_currency end as order_currency,
    case
        when event_id is null then 'id is missing'
        when delivered_time is null then 'time is missing'
        when event_timestamp is null then 'time is not in Unix seconds between 1970 and 2200'
        when is_purchase and total is null then 'price is not a finite number below 10^12'
        when properties_problem is not null then properties_problem
        when is_order and coalesce(total, -1) < 0 then 'total_value is not a number from 0 to 10^12'
        else custom_attributes_problem
    end as problem,
    properties_problem is not null or custom_attributes_problem is not null as has_bad_json
from priced
