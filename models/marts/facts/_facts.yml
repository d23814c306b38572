anchors:
  - &decimal_18 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(18, 6)' }}"

models:
  - name: fct_braze_events
    description: >
      One row per event of every type (`event_type`, `event_id`). Append-only. Slice it by `create_timestamp` to see
      each event exactly once.
    data_tests:
      - braze_currents.unique_key:
          name: fct_braze_events_key
          description: Each event has a key, and is here once.
          arguments: {columns: [event_type, event_id], day: create_timestamp}
      - braze_currents.refers_to:
          name: fct_braze_events_have_profiles
          description: Joining an event to its profile drops no row.
          arguments: {column_name: user_id, to: "ref('dim_braze_profiles')", field: user_id, day: create_timestamp}
    columns:
      - &event_id {name: event_id, data_type: string, description: "Braze's id for the event. Unique within its type."}
      - &event_type {name: event_type, data_type: string, description: "The Currents type, such as `users.behaviors.Purchase`."}
      - &event_timestamp {name: event_timestamp, data_type: timestamp, description: "When it happened, in UTC."}
      - &create_timestamp {name: create_timestamp, data_type: timestamp, description: "When it entered the record, in UTC. Never in a day that was already closed."}
      - &user_id {name: user_id, data_type: string, description: "The profile, as delivered. Join `dim_braze_profiles` for today's customer."}
      - &external_user_id {name: external_user_id, data_type: string, description: "Your id for the user, as delivered. Null if anonymous or erased."}
      - &app_id {name: app_id, data_type: string, description: "The app, where Braze names one."}
      - &app_group_id {name: app_group_id, data_type: string, description: "The workspace, where Braze names one."}
      - {name: properties, data_type: string, description: "The remaining fields as JSON. Personal and unknown fields need `include_pii` or `braze_shown_fields`."}
      - &loaded_at {name: loaded_at, data_type: timestamp, description: "When the build ran that stored the row, or last restamped it, blanked it or let it back in. It rises with every build, so filter your own incremental models on it."}

  - name: fct_braze_custom_events
    description: One row per CustomEvent whose properties are valid JSON (`event_id`). Append-only.
    data_tests:
      - braze_currents.unique_key:
          name: fct_braze_custom_events_key
          description: Each event has a key, and is here once.
          arguments: {columns: [event_type, event_id], day: create_timestamp}
    columns:
      - *event_id
      - *event_type
      - *event_timestamp
      - *create_timestamp
      - *user_id
      - *external_user_id
      - *app_id
      - *app_group_id
      - {name: event_name, data_type: string, description: "The name that your app logged."}
      - {name: properties, data_type: string, description: "Your own JSON, as logged. Null if erased."}
      - *loaded_at

  - name: fct_braze_purchases
    description: >
      One row per Purchase, and per eCommerce order placed, refunded or cancelled, that has a usable amount
      (`event_type`, `event_id`). Append-only.
    data_tests:
      - braze_currents.unique_key:
          name: fct_braze_purchases_key
          description: Each event has a key, and is here once.
          arguments: {columns: [event_type, event_id], day: create_timestamp}
    columns:
      - *event_id
      - *event_type
      - *event_timestamp
      - *create_timestamp
      - *user_id
      - *external_user_id
      - *app_id
      - *app_group_id
      - {name: kind, data_type: string, description: "`purchase`, `refund` or `cancellation`. A Purchase with a negative price is a refund."}
      - {name: amount, data_type: *decimal_18, description: "In `currency`. Negative for a refund and 0 for a cancellation."}
      - {name: currency, data_type: string, description: "The currency's code, in upper case."}
      - {name: order_id, data_type: string, description: "An eCommerce order's id. Null for a Purchase, or if erased."}
      - {name: product_id, data_type: string, description: "A Purchase's product, or an order's if it has exactly one."}
      - {name: is_phantom, data_type: boolean, description: "It has no `app_id`, so a join on the app would lose it."}
      - {name: is_repeat, data_type: boolean, description: "The same customer had already placed, or cancelled, this `order_id`, under today's identities. It counts in no revenue or total."}
      - *loaded_at

  - name: fct_braze_messages
    description: One row per event of a type that has a channel in `braze_event_types` (`event_type`, `event_id`). Append-only.
    data_tests:
      - braze_currents.unique_key:
          name: fct_braze_messages_key
          description: Each event has a key, and is here once.
          arguments: {columns: [event_type, event_id], day: create_timestamp}
    columns:
      - *event_id
      - *event_type
      - *event_timestamp
      - *create_timestamp
      - *user_id
      - *external_user_id
      - *app_id
      - *app_group_id
      - {name: channel, data_type: string, description: "From `braze_event_types`: `email`, `pushnotification`, `sms` and so on."}
      - {name: action, data_type: string, description: "From `braze_event_types`: `send`, `open`, `click` and so on."}
      - {name: dispatch_id, data_type: string, description: "Shared by all recipients of one send, so join on it with the user and channel."}
      - &campaign_id {name: campaign_id, data_type: string, description: "The campaign, if any."}
      - &campaign_name {name: campaign_name, data_type: string, description: "The campaign's name at the time. It can be missing or stale."}
      - &message_variation_id {name: message_variation_id, data_type: string, description: "The campaign's variation."}
      - &canvas_id {name: canvas_id, data_type: string, description: "The Canvas, if any."}
      - &canvas_name {name: canvas_name, data_type: string, description: "The Canvas's name at the time."}
      - &canvas_variation_id {name: canvas_variation_id, data_type: string, description: "The Canvas's variation."}
      - &canvas_step_id {name: canvas_step_id, data_type: string, description: "The Canvas's step."}
      - {name: is_machine_open, data_type: boolean, description: "Braze says that a mail server opened it, not a person."}
      - {name: is_bot_click, data_type: boolean, description: "Braze suspects that a bot clicked, by its flag or by giving a reason."}
      - *loaded_at

  - name: fct_braze_conversions
    description: >
      One row per campaign, Canvas or experiment conversion (`event_type`, `event_id`). Append-only. A conversion is an
      attribution: one purchase can convert for several campaigns, and a Canvas's step reports it again.
    data_tests:
      - braze_currents.unique_key:
          name: fct_braze_conversions_key
          description: Each event has a key, and is here once.
          arguments: {columns: [event_type, event_id], day: create_timestamp}
    columns:
      - *event_id
      - *event_type
      - *event_timestamp
      - *create_timestamp
      - *user_id
      - *external_user_id
      - *app_id
      - *app_group_id
      - *campaign_id
      - *campaign_name
      - *message_variation_id
      - *canvas_id
      - *canvas_name
      - *canvas_variation_id
      - *canvas_step_id
      - {name: conversion_behavior_index, data_type: integer, description: "Which of the conversion goals was met, from 0."}
      - *loaded_at
