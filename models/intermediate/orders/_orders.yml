models:
  - name: int_braze_orders
    description: One row per row of `fct_braze_purchases` (`event_type`, `event_id`), kept apart so that revenue never reads the other events.

  - name: int_braze_repeated_orders
    description: One row per order event that repeats an earlier one of the same customer (`event_id`).
    columns:
      - {name: repeat_date, description: "The day from which it is known to be a repeat: its own, or that of the merge that shows it."}

  - name: int_braze_revenue
    description: One row per row of `int_braze_orders`, in the reporting currency.
    columns:
      - {name: revenue, description: "The amount at the latest rate on or before the event's date. Null where there is no such rate."}
      - {name: is_repeat, description: "Under today's identities. A repeat counts nowhere."}

  - name: int_braze_customer_revenue
    description: >
      One row per customer and closed day on which its purchase figures changed (`customer_id`, `from_date`), from what
      was known on that day. The snapshot repeats each row until the next.
    columns:
      - {name: revenue_30d, description: "Purchases less refunds whose own date is one of the 30 ending on `from_date`. Null if a rate is missing."}

unit_tests:
  - name: an_order_is_a_repeat_once_its_copies_share_a_customer
    model: int_braze_repeated_orders
    given:
      - input: ref('int_braze_orders')
        format: csv
        rows: |
          event_id,user_id,order_key,kind,known_at,known_date,event_timestamp
          first,anon,A,purchase,2025-01-01,2025-01-01,2025-01-01
          again,anon,A,purchase,2025-01-02,2025-01-02,2025-01-01
          merged,known,A,purchase,2025-01-03,2025-01-03,2025-01-01
          stranger,other,A,purchase,2025-01-03,2025-01-03,2025-01-01
          refund,anon,A,refund,2025-01-04,2025-01-04,2025-01-04
      - input: ref('int_braze_owners')
        format: csv
        rows: |
          user_id,customer_id,from_date,until_date
          anon,anon,1970-01-01,2025-01-05
          anon,known,2025-01-05,9999-12-31
    expect:
      format: csv
      rows: |
        event_id,repeat_date
        again,2025-01-02
        merged,2025-01-05
