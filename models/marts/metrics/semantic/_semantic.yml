# Off in a host project unless it sets braze_semantic_layer, because dbt refuses semantic models without a time spine.
semantic_models:
  - name: braze_customers
    description: One row per customer that is not erased.
    model: ref('dim_braze_customers')
    config: &switch
      enabled: "{{ var('braze_semantic_layer', target.profile_name == 'braze_currents') | as_bool }}"
    entities:
      - {name: braze_customer, type: primary, expr: customer_id}
    dimensions:
      - {name: country, type: categorical}
      - {name: language, type: categorical}

  - name: braze_profiles
    description: One row per profile. It leads from an event's `user_id` to today's customer.
    model: ref('dim_braze_profiles')
    config: *switch
    entities:
      - {name: braze_profile, type: primary, expr: user_id}
      - {name: braze_customer, type: foreign, expr: customer_id}
    dimensions:
      - {name: is_orphaned, type: categorical}

  - name: braze_sessions
    description: One row per session. Only those with a start are counted.
    model: ref('dim_braze_sessions')
    config: *switch
    defaults: {agg_time_dimension: started_at}
    entities:
      - {name: braze_session, type: primary, expr: session_id}
      - {name: braze_customer, type: foreign, expr: customer_id}
    dimensions:
      - {name: started_at, type: time, type_params: {time_granularity: day}}
      - {name: app_id, type: categorical}
      - {name: platform, type: categorical}
    measures:
      - {name: braze_started_sessions, agg: sum_boolean, expr: "status <> 'end_only'"}
      - {name: braze_session_customers, agg: count_distinct, expr: "case when status <> 'end_only' then customer_id end"}
      - {name: braze_session_seconds, agg: average, expr: "case when status = 'closed' then duration_seconds end"}

  - name: braze_orders
    description: One row per purchase, refund or cancellation, in the reporting currency.
    model: ref('int_braze_revenue')
    config: *switch
    defaults: {agg_time_dimension: ordered_at}
    primary_entity: braze_order
    entities:
      - {name: braze_profile, type: foreign, expr: user_id}
    dimensions:
      - {name: ordered_at, type: time, expr: event_timestamp, type_params: {time_granularity: day}}
      - {name: is_phantom, type: categorical, expr: app_id is null}
      - {name: currency, type: categorical}
    measures:
      - {name: braze_purchase_count, agg: sum_boolean, expr: "kind = 'purchase'"}
      - {name: braze_rated_amount, agg: sum, expr: revenue}
      - {name: braze_unrated_count, agg: sum_boolean, expr: revenue is null}

  - name: braze_messages
    description: One row per message event.
    model: ref('fct_braze_messages')
    config: *switch
    defaults: {agg_time_dimension: messaged_at}
    primary_entity: braze_message
    entities:
      - {name: braze_profile, type: foreign, expr: user_id}
    dimensions:
      - {name: messaged_at, type: time, expr: event_timestamp, type_params: {time_granularity: day}}
      - {name: channel, type: categorical}
      - {name: campaign_id, type: categorical}
      - {name: canvas_id, type: categorical}
    measures:
      - {name: braze_send_count, agg: sum_boolean, expr: "action = 'send'"}

metrics:
  - name: braze_active_customers
    label: Active Braze customers
    description: Customers with a session start in the period. By day, this is DAU.
    type: simple
    type_params: {measure: braze_session_customers}
    config: *switch

  - name: braze_wau
    label: Braze WAU
    description: Customers with a session start in the 7 days ending on each day.
    type: cumulative
    type_params: {measure: braze_session_customers, cumulative_type_params: {window: 7 days, period_agg: last}}
    config: *switch

  - name: braze_mau
    label: Braze MAU
    description: Customers with a session start in the 30 days ending on each day.
    type: cumulative
    type_params: {measure: braze_session_customers, cumulative_type_params: {window: 30 days, period_agg: last}}
    config: *switch

  - name: braze_sessions
    label: Braze sessions
    description: Sessions with a start.
    type: simple
    type_params: {measure: braze_started_sessions}
    config: *switch

  - name: braze_sessions_per_customer
    label: Braze sessions per customer
    description: Sessions for each active customer.
    type: ratio
    type_params: {numerator: braze_sessions, denominator: braze_active_customers}
    config: *switch

  - name: braze_avg_session_seconds
    label: Braze session length
    description: The mean duration in seconds of the sessions with a start and a known duration.
    type: simple
    type_params: {measure: braze_session_seconds}
    config: *switch

  - name: braze_purchases
    label: Braze purchases
    description: Purchases and orders placed, phantoms included.
    type: simple
    type_params: {measure: braze_purchase_count}
    config: *switch

  - name: braze_rated_revenue
    label: Braze revenue with a rate
    description: Purchases less refunds in the reporting currency, leaving out amounts with no exchange rate.
    type: simple
    type_params: {measure: braze_rated_amount}
    config: *switch

  - name: braze_unrated_orders
    label: Braze amounts with no rate
    description: Purchases and refunds with no exchange rate.
    type: simple
    type_params: {measure: braze_unrated_count}
    config: *switch

  - name: braze_revenue
    label: Braze revenue
    description: Purchases less refunds in the reporting currency. Null if a rate is missing.
    type: derived
    type_params:
      expr: case when braze_unrated_orders = 0 then braze_rated_revenue end
      metrics: [{name: braze_rated_revenue}, {name: braze_unrated_orders}]
    config: *switch

  - name: braze_sends
    label: Braze sends
    description: Send events. A push has one for each device.
    type: simple
    type_params: {measure: braze_send_count}
    config: *switch
