models:
  - name: dim_customers
    description: One row per customer (`customer_key`). This project's own model, beside the package's `dim_braze_customers`.
    columns:
      - name: customer_key
        data_tests: [unique, not_null]
