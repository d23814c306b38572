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
    description: One row per session with a start.
    model: ref('int_braze_report_sessions')
    config: *switch
    defaults: {agg_time_dimension: started_at}
    entities:
      - {name: braze_session, type: primary, expr: session_id}
      - {name: braze_customer, type: foreign, expr: customer_id}
    dimensions:
      - {name: started_at, type: time, expr: session_date, type_params: {time_granularity: day}}
      - {name: app_group_id, type: categorical}
      - {name: app_id, type: categorical}
      - {name: platform, type: categorical}
    measures:
      - {name: braze_started_sessions, agg: count, expr: session_id}
      - {name: braze_session_customers, agg: count_distinct, expr: customer_id}
      - {name: braze_session_seconds, agg: average, expr: duration_seconds}

  - name: braze_orders
    description: One row per purchase, refund or cancellation that is not a repeat, in the reporting currency.
    model: ref('int_braze_report_purchases')
    config: *switch
    defaults: {agg_time_dimension: ordered_at}
    primary_entity: braze_order
    entities:
      - {name: braze_profile, type: foreign, expr: user_id}
    dimensions:
      - {name: ordered_at, type: time, expr: event_date, type_params: {time_granularity: day}}
      - {name: is_phantom, type: categorical, expr: app_id is null}
      - {name: currency, type: categorical}
      - {name: app_group_id, type: categorical}
    measures:
      - {name: braze_purchase_count, agg: sum_boolean, expr: "kind = 'purchase'"}
      - {name: braze_rated_amount, agg: sum, expr: reporting_amount}
      - {name: braze_unrated_count, agg: sum_boolean, expr: reporting_amount is null}

  - name: braze_messages
    description: One row per event of a message, campaign or Canvas.
    model: ref('int_braze_campaign_events')
    config: *switch
    defaults: {agg_time_dimension: messaged_at}
    primary_entity: braze_message
    entities:
      - {name: braze_profile, type: foreign, expr: user_id}
      - {name: braze_campaign, type: foreign, expr: source_id}
    dimensions:
      - {name: messaged_at, type: time, expr: event_date, type_params: {time_granularity: day}}
      - {name: channel, type: categorical}
      - {name: campaign_id, type: categorical, expr: "case when source_type = 'campaign' then source_id end"}
      - {name: canvas_id, type: categorical, expr: "case when source_type = 'canvas' then source_id end"}
    measures:
      - {name: braze_send_count, agg: sum_boolean, expr: "action = 'send'"}
      - {name: braze_conversion_count, agg: sum_boolean, expr: is_own_conversion}

  - name: braze_campaigns
    description: One row per campaign or Canvas.
    model: ref('dim_braze_campaigns')
    config: *switch
    entities:
      - {name: braze_campaign, type: primary, expr: source_id}
    dimensions:
      - {name: source_name, type: categorical}
      - {name: source_type, type: categorical}
      - {name: app_group_id, type: categorical}

  - name: braze_sent_messages
    description: One row per message to a customer, with what became of it.
    model: ref('dim_braze_sends')
    config: *switch
    defaults: {agg_time_dimension: send_date}
    primary_entity: braze_send
    entities:
      - {name: braze_customer, type: foreign, expr: customer_id}
      - {name: braze_campaign, type: foreign, expr: source_id}
    dimensions:
      - {name: send_date, type: time, type_params: {time_granularity: day}}
      - {name: channel, type: categorical}
      - {name: variation_name, type: categorical}
      - {name: step_name, type: categorical}
      - {name: app_group_id, type: categorical}
    measures:
      - {name: braze_message_count, agg: count, expr: event_id}
      - {name: braze_delivered_count, agg: count, expr: delivered_at}
      - {name: braze_bounced_count, agg: count, expr: bounced_at}
      - {name: braze_opened_count, agg: count, expr: opened_at}
      - {name: braze_clicked_count, agg: count, expr: clicked_at}
      - {name: braze_unsubscribed_count, agg: count, expr: unsubscribed_at}

  - name: braze_attributions
    description: One row per purchase, with its last touch if it has one.
    model: ref('rpt_braze_attribution')
    config: *switch
    defaults: {agg_time_dimension: purchase_date}
    primary_entity: braze_attribution
    entities:
      - {name: braze_customer, type: foreign, expr: customer_id}
      - {name: braze_campaign, type: foreign, expr: source_id}
    dimensions:
      - {name: purchase_date, type: time, type_params: {time_granularity: day}}
      - {name: channel, type: categorical}
      - {name: app_group_id, type: categorical}
    measures:
      - {name: braze_touched_amount, agg: sum, expr: "case when touch_event_id is not null then reporting_amount else 0 end"}
      - {name: braze_unrated_touched_count, agg: sum_boolean, expr: touch_event_id is not null and reporting_amount is null}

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

  - name: braze_conversions
    label: Braze conversions
    description: A campaign's or Canvas's own conversion events, for any goal.
    type: simple
    type_params: {measure: braze_conversion_count}
    config: *switch

  - name: braze_messages
    label: Braze messages
    description: Messages to customers. A push to several devices is one.
    type: simple
    type_params: {measure: braze_message_count}
    config: *switch

  - name: braze_delivered
    label: Braze messages delivered
    description: Messages that were delivered, by the day of sending.
    type: simple
    type_params: {measure: braze_delivered_count}
    config: *switch

  - name: braze_bounced
    label: Braze messages bounced
    description: Messages that bounced, by the day of sending.
    type: simple
    type_params: {measure: braze_bounced_count}
    config: *switch

  - name: braze_opened
    label: Braze messages opened
    description: Messages that a human opened, by the day of sending.
    type: simple
    type_params: {measure: braze_opened_count}
    config: *switch

  - name: braze_clicked
    label: Braze messages clicked
    description: Messages that a human clicked, by the day of sending.
    type: simple
    type_params: {measure: braze_clicked_count}
    config: *switch

  - name: braze_unsubscribed
    label: Braze messages unsubscribed
    description: Messages that led to a click on their unsubscribe link, by the day of sending.
    type: simple
    type_params: {measure: braze_unsubscribed_count}
    config: *switch

  - name: braze_open_rate
    label: Braze open rate
    description: The share of messages that a human opened.
    type: ratio
    type_params: {numerator: braze_opened, denominator: braze_messages}
    config: *switch

  - name: braze_click_rate
    label: Braze click rate
    description: The share of messages that a human clicked.
    type: ratio
    type_params: {numerator: braze_clicked, denominator: braze_messages}
    config: *switch

  - name: braze_rated_attributed_revenue
    label: Braze attributed revenue with a rate
    description: Purchases with a last touch, leaving out those with no exchange rate.
    type: simple
    type_params: {measure: braze_touched_amount}
    config: *switch

  - name: braze_unrated_attributed_orders
    label: Braze attributed purchases with no rate
    description: Purchases with a last touch and no exchange rate.
    type: simple
    type_params: {measure: braze_unrated_touched_count}
    config: *switch

  - name: braze_attributed_revenue
    label: Braze attributed revenue
    description: Purchases with a last touch, before refunds, by the day of the purchase. Null if a rate is missing.
    type: derived
    type_params:
      expr: case when braze_unrated_attributed_orders = 0 then braze_rated_attributed_revenue end
      metrics: [{name: braze_rated_attributed_revenue}, {name: braze_unrated_attributed_orders}]
    config: *switch
