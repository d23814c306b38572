anchors:
  - &decimal_18 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(18, 6)' }}"
  - &decimal_28 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(28, 6)' }}"
  - &decimal_38 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(38, 6)' }}"

models:
  - name: dim_braze_orders
    description: >
      One row per order, or Purchase event (`event_type`, `event_id`). An order is a customer's events with one
      `order_id`, less repeats. Erasure blanks the id and keeps the figures.
    data_tests:
      - braze_currents.unique_key:
          name: key_dim_braze_orders
          description: No two rows have the same event_type and event_id.
          arguments: {columns: [event_type, event_id], audit_only: true}
    columns:
      - {name: event_type, data_type: string, description: "The type of `event_id`."}
      - {name: event_id, data_type: string, description: "The event that placed the order or, if none is stored, its first event."}
      - {name: order_id, data_type: string, description: "Your id for the order. Null for a Purchase, and after erasure."}
      - {name: customer_id, data_type: string, description: "Today's customer."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: status, data_type: string, description: "`cancelled`, else `refunded` once refunds reach the amount placed, else `partly_refunded`, else `placed`."}
      - {name: placed_at, data_type: timestamp, description: "When it was placed. Null if that event is not stored, as for a Purchase with a negative price."}
      - {name: refunded_at, data_type: timestamp, description: "Its first refund."}
      - {name: cancelled_at, data_type: timestamp, description: "Its first known cancellation."}
      - {name: currency, data_type: string, description: "The currency of `event_id`."}
      - {name: placed_amount, data_type: *decimal_38, description: "The amount placed, in `currency`."}
      - {name: refunded_amount, data_type: *decimal_38, description: "The sum of its refunds, as a positive amount. Null if they are in another currency."}
      - {name: net_amount, data_type: *decimal_38, description: "`placed_amount` less `refunded_amount`. A cancellation does not lower it."}
      - {name: reporting_placed_amount, data_type: *decimal_38, description: "The amount placed, in the reporting currency. Null if a rate is missing."}
      - {name: reporting_refunded_amount, data_type: *decimal_38, description: "Its refunds in the reporting currency, each at the rate of its own day."}
      - {name: reporting_net_amount, data_type: *decimal_38, description: "The first less the second."}

  - name: fct_braze_order_items
    description: >
      One row per line of an order placed, or Purchase event (`event_type`, `event_id`, `line_number`). Repeats are
      left out. Erasure removes an order's lines, with the rest of its properties.
    data_tests:
      - braze_currents.unique_key:
          name: key_fct_braze_order_items
          description: No two rows have the same event_type, event_id and line_number.
          arguments: {columns: [event_type, event_id, line_number], audit_only: true}
      - braze_currents.refers_to:
          name: link_fct_braze_order_items_event_id
          description: Each line's order is listed.
          arguments: {column_name: event_id, to: "ref('dim_braze_orders')", field: event_id, audit_only: true}
    columns:
      - {name: event_type, data_type: string, description: "The type of `event_id`."}
      - {name: event_id, data_type: string, description: "The event, which is also its order's key in `dim_braze_orders`."}
      - {name: line_number, data_type: integer, description: "The line's place in `products`, from 1."}
      - {name: event_timestamp, data_type: timestamp, description: "When the order was placed."}
      - {name: loaded_at, data_type: timestamp, description: "When a build stored the event, as in the other facts."}
      - {name: customer_id, data_type: string, description: "Today's customer."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: order_id, data_type: string, description: "Your id for the order. Null for a Purchase."}
      - {name: product_id, data_type: string, description: "The product."}
      - {name: product_name, data_type: string, description: "Its name. Null for a Purchase."}
      - {name: variant_id, data_type: string, description: "Its variant. Null for a Purchase."}
      - {name: quantity, data_type: *decimal_18, description: "How many. 1 for a Purchase, and null if it is not a number."}
      - {name: price, data_type: *decimal_18, description: "The price of one, in `currency`. Negative for a Purchase that is a refund."}
      - {name: currency, data_type: string, description: "The order's currency."}

  - name: rpt_braze_revenue
    description: >
      One row per day and workspace with a purchase, refund or cancellation (`revenue_date`, `app_group_id`). Each
      counts on its own day. Amounts are in the reporting currency, and null if a rate is missing.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_revenue
          description: No two rows have the same revenue_date and app_group_id.
          arguments: {columns: [revenue_date, app_group_id], nullable: [app_group_id], audit_only: true}
    columns:
      - {name: revenue_date, data_type: date, description: "The day, in `reporting_timezone`."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: orders, data_type: bigint, description: "Orders placed and Purchase events, less repeats."}
      - {name: buyers, data_type: bigint, description: "Customers who made them."}
      - {name: gross, data_type: *decimal_38, description: "Their value."}
      - {name: refunds, data_type: *decimal_38, description: "The day's refunds, as a positive amount."}
      - {name: cancelled_orders, data_type: bigint, description: "Orders first cancelled that day."}
      - {name: cancelled, data_type: *decimal_38, description: "What those orders were placed for. It is not taken from `net`, since Braze reports money returned as a refund."}
      - {name: net, data_type: *decimal_38, description: "`gross` less `refunds`."}

  - name: rpt_braze_attribution
    description: >
      One row per purchase or order placed, less repeats (`event_type`, `event_id`), with its last touch: the
      customer's latest human open or click at or before it, and at most `attribution_window_hours` earlier. Ties go
      to the greatest `event_id`.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_attribution
          description: No two rows have the same event_type and event_id.
          arguments: {columns: [event_type, event_id], audit_only: true}
    columns:
      - {name: event_type, data_type: string, description: "The purchase's type."}
      - {name: event_id, data_type: string, description: "The purchase."}
      - {name: purchased_at, data_type: timestamp, description: "When it was made."}
      - {name: purchase_date, data_type: date, description: "That day, in `reporting_timezone`."}
      - {name: customer_id, data_type: string, description: "Today's customer."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: reporting_amount, data_type: *decimal_28, description: "Its value in the reporting currency, before refunds. Null if the rate is missing."}
      - {name: touch_event_id, data_type: string, description: "The open or click. Null if the purchase is unattributed."}
      - {name: touched_at, data_type: timestamp, description: "When that was."}
      - {name: source_id, data_type: string, description: "The touch's campaign or Canvas."}
      - {name: channel, data_type: string, description: "The touch's channel."}
      - {name: send_event_id, data_type: string, description: "The touch's message in `dim_braze_sends`. Null if it is not stored."}
