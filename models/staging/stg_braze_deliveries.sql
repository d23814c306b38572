{{ config(materialized='ephemeral') }}

with cleaned as (

    select
        file_number,
        delivery_id,
        delivered_at,
        event_type,
        {{ braze_currents.clean_text('id') }} as event_id,
        time as delivered_time,
        {{ braze_currents.clean_time('time') }} as event_timestamp,
        {%- for field in ['user_id', 'external_user_id', 'app_id', 'app_group_id'] + braze_currents.text_fields() %}
        {{ braze_currents.clean_text(field) }} as {{ field }},
        {%- endfor %}
        try_cast(time_ms as bigint) as time_ms,
        {{ braze_currents.clean_float('duration') }} as duration,
        {{ braze_currents.clean_float('price') }} as price,
        try_cast(conversion_behavior_index as integer) as conversion_behavior_index,
        try_cast(in_control_group as boolean) as in_control_group,
        try_cast(is_suspected_bot_click as boolean) as is_suspected_bot_click,
        fields
    from {{ source('braze', 'currents').include(database=false, schema=false).render() }}

),

inspected as (

    select
        *,
        event_type = 'users.behaviors.Purchase' as is_purchase,
        event_type = 'users.behaviors.CustomEvent' and name in {{ braze_currents.order_names() }} as is_order,
        {%- for field in ['properties', 'custom_attributes'] %}
        case
            when {{ braze_currents.byte_length(field) }} > {{ braze_currents.max_json_bytes() }}
                then '{{ field }} is larger than the limit of {{ braze_currents.max_json_bytes() // 2**20 }} MiB'
            when {{ field }} is not null and not {{ braze_currents.is_json(field) }} then '{{ field }} is not valid JSON'
        end as {{ field }}_problem{{ ',' if not loop.last }}
        {%- endfor %}
    from cleaned

),

priced as (

    select
        *,
        case
            when is_purchase then try_cast(cast(price as string) as decimal(18, 6))
            when is_order and properties_problem is null
                then try_cast({{ braze_currents.json_text('properties', 'total_value') }} as decimal(18, 6))
        end as total,
        case
            when is_purchase then upper(trim(currency))
            when is_order and properties_problem is null
                then upper(trim({{ braze_currents.json_text('properties', 'currency') }}))
        end as total_currency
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
