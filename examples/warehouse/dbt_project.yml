name: warehouse
version: 1.0.0
profile: warehouse

flags:
  send_anonymous_usage_stats: false

models:
  warehouse:
    +materialized: view
    marketing:
      +materialized: table
