-- The tables that read this size their batches by each day's count.
-- depends_on: {{ ref('stg_braze_days') }}

with exclusions as (

    select
        build_id,
        delivery_id,
        {{ dbt.bool_or('is_excluded') }} as is_excluded,
        max(changed_at) as changed_at
    from {{ ref('stg_braze_excluded_events') }}
    group by build_id, delivery_id

),

-- An event counts once the build that stored it has finished its record.
included as (

    select
        store.event_id,
        store.event_type,
        store.event_timestamp,
        store.create_timestamp,
        store.delivered_at,
        store.known_at,
        greatest(store.loaded_at, coalesce(exclusions.changed_at, store.loaded_at)) as loaded_at,
        {%- for column in braze_currents.payload_columns() %}
        store.{{ column }},
        {%- endfor %}
        store.user_id,
        store.has_bad_json
    from {{ ref('stg_braze_event_store') }} as store
    left join exclusions on store.build_id = exclusions.build_id and store.delivery_id = exclusions.delivery_id
    where
        store.outcome = 'stored'
        and store.build_id <= (select max(builds.build_id) from {{ ref('stg_braze_builds') }} as builds)
        and not coalesce(exclusions.is_excluded, false)

),

-- A type that the catalogue does not know counts as nothing.
classed as (

    select
        included.*,
        types.channel as message_channel,
        types.action as message_action,
        types.outcome as message_outcome,
        coalesce(types.is_message, false) as is_message,
        coalesce(types.is_outcome, false) as is_outcome,
        coalesce(types.is_conversion, false) as is_conversion,
        coalesce(types.is_conversion_copy, false) as is_conversion_copy,
        included.event_type = 'users.behaviors.CustomEvent' and not included.has_bad_json as is_custom_event,
        coalesce(lower(included.machine_open) = 'true', false) as is_machine_open,
        -- Braze gives the reason even while bot filtering is off.
        coalesce(included.is_suspected_bot_click, false) or included.suspected_bot_click_reason is not null as is_bot_click,
        coalesce(lower(included.button_action_type) = 'close' and types.outcome = 'opened', false) as is_dismissal
    from included
    left join {{ ref('stg_braze_event_types') }} as types on included.event_type = types.event_type

),

judged as (

    select
        *,
        not is_machine_open and not is_bot_click and not is_dismissal as is_human
    from classed

)

select
    *,
    coalesce(message_outcome = 'opened' and is_human, false) as is_human_open,
    coalesce(message_outcome = 'clicked' and is_human, false) as is_human_click,
    case
        when order_total is null then null
        when order_total < 0 or name = 'ecommerce.order_refunded' then 'refund'
        when name = 'ecommerce.order_cancelled' then 'cancellation'
        else 'purchase'
    end as order_kind,
    cast(
        order_total * case name when 'ecommerce.order_refunded' then -1 when 'ecommerce.order_cancelled' then 0 else 1 end
        as {{ braze_currents.type_decimal(18) }}
    ) as order_amount
from judged
