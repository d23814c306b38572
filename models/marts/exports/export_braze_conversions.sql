{%- set names = braze_currents.setting('braze_conversion_events') -%}

select
    events.row_id,
    events.event_id,
    events.sent_for as external_user_id,
    events.app_group_id,
    events.event_type,
    events.event_timestamp,
    events.sent_at as create_timestamp,
    case when events.is_custom_event then events.name end as event_name,
    events.order_amount as value,
    events.order_currency as currency,
    events.shown_fields as properties,
    events.updated_at as {{ adapter.quote('UPDATED_AT') }}
from {{ ref('int_braze_export_events') }} as events
left join {{ ref('int_braze_repeated_orders') }} as repeats on events.event_id = repeats.event_id and events.order_key is not null
where
    events.event_type in ('users.behaviors.Purchase', 'users.behaviors.CustomEvent')
    -- A repeat that only a later merge reveals has already gone out, and its day stays as it is.
    and coalesce(repeats.repeat_date > cast(greatest(events.sent_at, events.known_at) as date), true)
    and (
        events.order_kind = 'purchase'
        {%- for name in (names if braze_currents.is_text_list(names) else []) %}
        or (events.is_custom_event and events.name = {{ braze_currents.text(name) }})
        {%- endfor %}
    )
