anchors:
  - &decimal_38 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(38, 6)' }}"
  - &double "{{ {'spark': 'double', 'databricks': 'double', 'bigquery': 'float64'}.get(target.type, 'double precision') }}"

models:
  - name: dim_braze_profiles
    description: One row per Braze profile ever seen (`user_id`), so that joining a fact to it never drops a row.
    data_tests:
      - braze_currents.unique_key:
          name: dim_braze_profiles_key
          description: Each profile is here once.
          arguments: {columns: [user_id]}
    columns:
      - {name: user_id, data_type: string, description: "Braze's id for the profile."}
      - {name: customer_id, data_type: string, description: "The profile that it ends up merged into, or itself."}
      - {name: is_orphaned, data_type: boolean, description: "It was merged into another profile."}
      - {name: is_erased, data_type: boolean, description: "It, or a profile that it was merged into, was erased."}
      - {name: orphaned_date, data_type: date, description: "The day on which its merge became known."}
      - {name: first_known_date, data_type: date, description: "The first day on which a known event names it. Null if only a historical merge does."}
      - {name: identified_date, data_type: date, description: "The first day on which a known event of its own has an external id."}
      - {name: app_group_id, data_type: string, description: "The latest workspace on its own events."}

  - name: dim_braze_customers
    description: >
      One row per customer that is not erased (`customer_id`): a surviving profile with all that was merged into it,
      from everything stored. An event dated in the future sets no latest value.
    data_tests:
      - braze_currents.unique_key:
          name: dim_braze_customers_key
          description: Each customer is here once.
          arguments: {columns: [customer_id]}
      - braze_currents.refers_to:
          name: dim_braze_customers_are_profiles
          description: Each customer is a surviving profile.
          arguments: {column_name: customer_id, to: "ref('dim_braze_profiles')", field: customer_id}
    columns:
      - {name: customer_id, data_type: string, description: "The surviving profile's `user_id`."}
      - {name: external_user_id, data_type: string, description: "The latest external id on the survivor's own events. Not unique."}
      - {name: app_group_id, data_type: string, description: "The latest workspace, the survivor's own first."}
      - {name: first_session_at, data_type: timestamp, description: "The earliest session start."}
      - {name: last_session_at, data_type: timestamp, description: "The latest session start."}
      - {name: sessions_lifetime, data_type: bigint, description: "All sessions with a start."}
      - {name: purchases_lifetime, data_type: bigint, description: "All purchases and orders, phantoms included and repeats left out."}
      - {name: revenue_lifetime, data_type: *decimal_38, description: "All purchases less refunds, in the reporting currency. Null if a rate is missing."}
      - {name: country, data_type: string, description: "The latest country, the survivor's own first."}
      - {name: language, data_type: string, description: "The latest language, the survivor's own first."}
      - {name: timezone, data_type: string, description: "The latest time zone, the survivor's own first."}
      - {name: platform, data_type: string, description: "The latest platform, the survivor's own first."}
      - {name: email_subscription_state, data_type: string, description: "The survivor's latest global email state, in lower case. Null if unknown."}
      - {name: push_subscription_state, data_type: string, description: "The survivor's latest global push state, in lower case. Null if unknown."}
      - {name: sms_subscription_state, data_type: string, description: "The survivor's SMS state: `subscribed` while any of its groups is, else `unsubscribed`. Null if unknown."}
      - {name: whatsapp_subscription_state, data_type: string, description: "The survivor's WhatsApp state, by its groups as for SMS."}

  - name: dim_braze_sessions
    description: One row per session (`session_id`), under today's identities.
    data_tests:
      - braze_currents.unique_key:
          name: dim_braze_sessions_key
          description: Each session is here once.
          arguments: {columns: [session_id], audit_only: true}
    columns:
      - {name: session_id, data_type: string, description: "The session's id, in lower case."}
      - {name: status, data_type: string, description: "`closed`, `open` (no end yet) or `end_only` (no start)."}
      - {name: user_id, data_type: string, description: "The start's profile, else the end's."}
      - {name: customer_id, data_type: string, description: "That profile's customer today."}
      - {name: app_id, data_type: string, description: "The app."}
      - {name: app_group_id, data_type: string, description: "The workspace."}
      - {name: platform, data_type: string, description: "The device's platform."}
      - {name: started_at, data_type: timestamp, description: "The start's time, else the end's time less any duration."}
      - {name: ended_at, data_type: timestamp, description: "`started_at` plus the duration, else the end's time."}
      - {name: duration_seconds, data_type: *double, description: "The end's duration. Null if missing or negative."}
      - {name: is_first_session, data_type: boolean, description: "A FirstSession event has this id."}
      - {name: flush_delay_seconds, data_type: *double, description: "From `ended_at` to the end's `create_timestamp`, at least 0."}
