{# Stored events that format 1 misread. Each macro returns the first day whose figures change, or none. #}

{# A raw table that format 1 did not know was stored under its own name, as users.messages.email.send.shared.all was. #}
{% macro retype_events(types) %}
    {% set store = braze_currents.own_relation('stg_braze_event_store') %}
    {% set known = braze_currents.fetch('select event_type from ' ~ types) | map(attribute='event_type') | list %}
    {% set renames = [] %}
    {% for row in braze_currents.fetch('select distinct event_type from ' ~ store ~ ' where event_type = lower(event_type)') if row.event_type not in known %}
        {% set same = braze_currents.event_type_of(row.event_type, known) %}
        {% set right = same or braze_currents.copied_type_of(row.event_type, known) %}
        {% do renames.append('(' ~ braze_currents.text(row.event_type) ~ ', ' ~ braze_currents.text(right) ~ ', ' ~ (not same) ~ ')') if right %}
    {% endfor %}
    {% if not renames %}
        {{ return(none) }}
    {% endif %}
    {% set renamed = braze_currents.scratch('braze_shape', 'select * from (values ' ~ renames | join(', ') ~ ') as renames (wrong_type, right_type, is_copy)') %}

    {# The first known delivery stays. An event that only a copied table held keeps its unknown type, and counts as nothing. #}
    {% set sql %}
        with deliveries as (
            select
                store.build_id, store.delivery_id, store.outcome, store.create_timestamp, renames.is_copy,
                coalesce(renames.right_type, store.event_type) as right_type,
                row_number() over (
                    partition by coalesce(renames.right_type, store.event_type), store.event_id, store.outcome
                    order by renames.is_copy is true, store.create_timestamp, store.delivered_at, renames.is_copy nulls first, store.build_id, store.delivery_id
                ) > 1 and store.outcome = 'stored' as is_repeat
            from {{ store }} as store
            left join {{ renamed }} as renames on store.event_type = renames.wrong_type
            where renames.right_type is not null or store.event_type in (select right_type from {{ renamed }})
        )
        select * from deliveries where is_repeat or not is_copy
    {% endset %}
    {% set retyped = braze_currents.scratch('braze_changes', sql) %}
    {% set is_retyped = 'store.build_id = retyped.build_id and store.delivery_id = retyped.delivery_id' %}
    {% do adapter.execute('merge into ' ~ braze_currents.own_relation('stg_braze_files') ~ ' as files using ' ~ renamed ~ ' as renames
        on files.event_type = renames.wrong_type and not renames.is_copy when matched then update set event_type = renames.right_type') %}
    {% set sql %}
        merge into {{ store }} as store using {{ retyped }} as retyped on {{ is_retyped }}
        when matched and retyped.is_repeat then update set event_type = retyped.right_type, outcome = 'duplicate', is_blanked = true
            {%- for column in ['problem', 'has_bad_json', 'user_id'] + braze_currents.payload_columns() | list %}, {{ column }} = null{% endfor %}
        when matched then update set event_type = retyped.right_type
    {% endset %}
    {% do adapter.execute(sql) %}
    {% do braze_currents.price_retyped_orders(store, retyped, is_retyped) %}

    {% set first = braze_currents.fetch_one('select min(cast(create_timestamp as date)) as day from ' ~ retyped).day %}
    {% do braze_currents.reseal_events(store, retyped, first) if first %}
    {{ return(first) }}
{% endmacro %}


{# Under a wrong type, a purchase or an order was never priced. #}
{% macro price_retyped_orders(store, retyped, is_retyped) %}
    {% set price = braze_currents.as_text(braze_currents.clean_float(braze_currents.json_text('fields', 'price'))) %}
    {% set sql %}
        merge into {{ store }} as store
        using (
            select
                store.build_id,
                store.delivery_id,
                event_type = 'users.behaviors.Purchase' as is_purchase,
                try_cast(case
                    when event_type = 'users.behaviors.Purchase' then {{ price }} else {{ braze_currents.json_text('properties', 'total_value') }}
                end as decimal(18, 6)) as total,
                upper(trim(case when event_type = 'users.behaviors.Purchase' then currency else {{ braze_currents.json_text('properties', 'currency') }} end)) as total_currency,
                case when event_type <> 'users.behaviors.Purchase' then {{ braze_currents.format_1_order_key() }} end as order_key
            from {{ store }} as store
            inner join {{ retyped }} as retyped on {{ is_retyped }}
            where store.outcome <> 'duplicate' and (event_type = 'users.behaviors.Purchase' or {{ braze_currents.format_1_is_order() }})
        ) as retyped
        on {{ is_retyped }}
        when matched then update set
            order_total = case when is_purchase or total >= 0 then total end,
            order_currency = case when length(total_currency) between 1 and 5 then total_currency end,
            order_key = retyped.order_key,
            problem = coalesce(problem, case
                when is_purchase and total is null then 'price is not a finite number below 10^12'
                when not is_purchase and not is_blanked and coalesce(total, -1) < 0 then 'total_value is not a number from 0 to 10^12'
            end)
    {% endset %}
    {% do adapter.execute(sql) %}
{% endmacro %}


{% macro reseal_events(store, retyped, first) %}
    {% set sql %}
        merge into {{ braze_currents.own_relation('stg_braze_days') }} as days
        using (
            select touched.day, coalesce(seals.row_count, 0) as row_count, coalesce(seals.checksum, 0) as checksum
            from (select distinct cast(create_timestamp as date) as day from {{ retyped }}) as touched
            left join ({{ braze_currents.event_seals(store, braze_currents.literal(first)) }}) as seals on touched.day = seals.day
        ) as found
        on days.day = found.day
        when matched then update set row_count = found.row_count, checksum = found.checksum, hash_probe = {{ braze_currents.hash_probe() }}
    {% endset %}
    {% do adapter.execute(sql) %}
{% endmacro %}


{# Braze's share calls a profile update's time zone TIME_ZONE, which format 1 left in the JSON. #}
{% macro read_time_zones() %}
    {% set store = braze_currents.own_relation('stg_braze_event_store') %}
    {% set zone = braze_currents.clean_text(braze_currents.json_text('fields', 'time_zone')) %}
    {% set is_unread = "event_type = 'users.profile.Update' and timezone is null and " ~ zone ~ ' is not null' %}
    {% set first = braze_currents.fetch_one('select min(cast(known_at as date)) as day from ' ~ store ~ ' where ' ~ is_unread).day %}
    {% do adapter.execute('update ' ~ store ~ ' set timezone = ' ~ zone ~ ', fields = ' ~ braze_currents.json_pick('fields', without=['time_zone']) ~ ' where ' ~ is_unread) if first %}
    {{ return(first) }}
{% endmacro %}


{# Format 1 classed a type by its name, counted every order, and knew fewer bots, dismissals and opt-outs. #}
{% macro first_day_under_new_rules(types) %}
    {% set sql %}
        with events as {{ braze_currents.inlined() }} (
            select
                store.*,
                types.is_message is true as is_message,
                types.is_conversion is true as is_conversion,
                coalesce(types.outcome, '') as message_outcome,
                case when store.event_type like 'users.messages.%' then lower(split_part(store.event_type, '.', 4)) else '' end as old_action
            from {{ braze_currents.own_relation('stg_braze_event_store') }} as store
            left join {{ types }} as types on store.event_type = types.event_type
            where store.outcome = 'stored' and not store.is_blanked
        ),
        changed as (
            select create_timestamp from events
            where is_conversion <> (event_type like 'users.%.Conversion')
                or is_message <> (old_action in ('send', 'impression') and event_type <> 'users.messages.contentcard.Impression')
                or (old_action in ('open', 'read')) <> (message_outcome = 'opened' and lower(button_action_type) is distinct from 'close')
                or (old_action in ('click', 'shortlinkclick') and is_suspected_bot_click is not true)
                    <> (message_outcome = 'clicked' and is_suspected_bot_click is not true and suspected_bot_click_reason is null)
                or (event_type = 'users.behaviors.subscriptiongroup.StateChange' and lower(channel) in ('sms', 'whatsapp', 'whats_app'))
            union all
            select create_timestamp from (
                select
                    events.create_timestamp,
                    row_number() over (partition by coalesce(paths.into_id, events.user_id), events.order_key order by events.known_at) as place
                from events
                left join {{ braze_currents.format_1_merge_paths() }} as paths on events.user_id = paths.user_id and paths.is_survivor
                where events.name = 'ecommerce.order_placed' and events.order_key is not null
            ) as orders
            where place > 1
        )
        select cast(min(create_timestamp) as date) as day from changed
    {% endset %}
    {{ return(braze_currents.fetch_one(sql).day) }}
{% endmacro %}
