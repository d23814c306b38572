models:
  - name: rebuilt_customers
    description: One row per customer, counted afresh from all history. The package keeps the same totals incrementally.
    data_tests:
      - dbt_utils.equality:
          name: incremental_totals_equal_rebuilt_ones
          arguments:
            compare_model: ref('braze_customers')
            compare_columns: [customer_id, purchases_lifetime, sessions_lifetime]
