models:
  - name: dim_braze_visits
    description: >
      One row per visit (`customer_id`, `started_at`): a customer's SessionStart, CustomEvent and Purchase events, split
      where the gap exceeds 1,800 seconds. It follows today's identities. Erased customers have none.
    data_tests:
      - braze_currents.unique_key:
          name: dim_braze_visits_key
          description: Each visit is here once.
          arguments: {columns: [customer_id, started_at], audit_only: true}
      - braze_currents.refers_to:
          name: dim_braze_visits_have_customers
          description: Each visit belongs to a customer of today, so none is left behind by a merge or an erasure.
          arguments: {column_name: customer_id, to: "ref('dim_braze_customers')", field: customer_id, audit_only: true}
    columns:
      - {name: customer_id, data_type: string, description: "The surviving profile's `user_id`."}
      - {name: started_at, data_type: timestamp, description: "The first event's time."}
      - {name: ended_at, data_type: timestamp, description: "The last event's time."}
      - {name: duration_seconds, data_type: bigint, description: "From the first event to the last."}
      - {name: event_count, data_type: bigint, description: "Events of all three types."}
      - {name: session_start_count, data_type: bigint, description: "SessionStart events."}
      - {name: custom_event_count, data_type: bigint, description: "CustomEvent events, ecommerce orders included."}
      - {name: purchase_event_count, data_type: bigint, description: "Purchase events, refunds included."}
