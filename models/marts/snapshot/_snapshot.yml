anchors:
  - &decimal_38 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(38, 6)' }}"
  - &double "{{ {'spark': 'double', 'databricks': 'double', 'bigquery': 'float64'}.get(target.type, 'double precision') }}"

models:
  - name: snapshot_braze_customers
    description: >
      One row per closed day and customer (`snapshot_date`, `customer_id`), active or not, from only what was known on
      that day. Features declared in `braze_features` follow these columns.
    data_tests:
      - braze_currents.unique_key:
          name: snapshot_braze_customers_key
          description: Each customer is here once a day.
          arguments: {columns: [snapshot_date, customer_id], day: snapshot_date}
    columns:
      - {name: snapshot_date, data_type: date, description: "The closed day, in UTC."}
      - {name: customer_id, data_type: string, description: "The surviving profile's `user_id`."}
      - {name: external_user_id, data_type: string, description: "The latest external id on the survivor's own events. Not unique."}
      - {name: app_group_id, data_type: string, description: "The latest workspace, the survivor's own first."}
      - {name: first_session_at, data_type: timestamp, description: "The earliest session start."}
      - {name: last_session_at, data_type: timestamp, description: "The latest session start."}
      - {name: days_since_last_session, data_type: integer, description: "Days from the latest session start's date. Null if none."}
      - {name: sessions_7d, data_type: bigint, description: "Sessions started in the 7 days ending on this one."}
      - {name: sessions_30d, data_type: bigint, description: "Sessions started in the 30 days ending on this one."}
      - {name: sessions_lifetime, data_type: bigint, description: "All sessions with a start."}
      - {name: avg_session_seconds_30d, data_type: *double, description: "Mean duration of the sessions started in 30 days whose duration was known."}
      - {name: purchases_30d, data_type: bigint, description: "Purchases and orders in 30 days, phantoms included and repeats left out."}
      - {name: purchases_lifetime, data_type: bigint, description: "All purchases and orders, phantoms included."}
      - {name: days_since_last_purchase, data_type: integer, description: "Days from the latest purchase's date. Null if none."}
      - {name: cancellations_30d, data_type: bigint, description: "Orders cancelled in 30 days."}
      - {name: revenue_30d, data_type: *decimal_38, description: "Purchases less refunds in 30 days, in the reporting currency. Null if a rate is missing."}
      - {name: revenue_lifetime, data_type: *decimal_38, description: "All purchases less refunds, in the reporting currency. Null if a rate is missing."}
      - {name: messages_sent_7d, data_type: bigint, description: "Messages sent in 7 days, on any channel. A Live Activity update is no message."}
      - {name: messages_sent_30d, data_type: bigint, description: "Messages sent in 30 days, on any channel."}
      - {name: opens_30d, data_type: bigint, description: "Opens and reads in 30 days, less machine opens and pushes that were closed."}
      - {name: clicks_30d, data_type: bigint, description: "Clicks in 30 days, less suspected bots."}
      - {name: conversions_30d, data_type: bigint, description: "Campaign and Canvas conversions in 30 days, less the copies that a step reports."}
      - {name: custom_events_30d, data_type: bigint, description: "Rows of `fct_braze_custom_events` in 30 days."}
      - {name: country, data_type: string, description: "The latest country, the survivor's own first."}
      - {name: language, data_type: string, description: "The latest language, the survivor's own first."}
      - {name: timezone, data_type: string, description: "The latest time zone, the survivor's own first."}
      - {name: platform, data_type: string, description: "The latest platform, the survivor's own first."}
      - {name: email_subscription_state, data_type: string, description: "The survivor's latest global email state, in lower case. Null if unknown."}
      - {name: push_subscription_state, data_type: string, description: "The survivor's latest global push state, in lower case. Null if unknown."}
      - {name: sms_subscription_state, data_type: string, description: "The survivor's SMS state: `subscribed` while any of its groups is, else `unsubscribed`. Null if unknown."}
      - {name: whatsapp_subscription_state, data_type: string, description: "The survivor's WhatsApp state, by its groups as for SMS."}
