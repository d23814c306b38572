# dbt lets only a model's own package describe it, so this project's checks sit on views of the marts.
models:
  - name: braze_customer_days
    description: One row per closed day and customer.
    data_tests:
      - dbt_utils.unique_combination_of_columns:
          name: one_row_per_customer_and_day
          arguments: {combination_of_columns: [snapshot_date, customer_id]}
      - dbt_utils.expression_is_true:
          name: session_windows_nest
          arguments: {expression: sessions_7d <= sessions_30d and sessions_30d <= sessions_lifetime}
      - dbt_utils.recency:
          name: snapshot_is_recent
          arguments: {field: snapshot_date, datepart: day, interval: 3}
          # An old export is worth a warning, but is no reason to skip the models downstream.
          config: {severity: warn}

  - name: braze_purchases
    description: One row per purchase, refund or cancellation.
    data_tests:
      - dbt_utils.unique_combination_of_columns:
          name: one_row_per_purchase
          arguments: {combination_of_columns: [event_type, event_id]}

  - name: braze_sessions
    description: One row per session.
    columns:
      - name: duration_seconds
        data_tests:
          - dbt_utils.accepted_range:
              name: durations_are_not_negative
              arguments: {min_value: 0}

  - name: braze_customers
    description: One row per customer.
