# Every column is loaded as text, so that dbt changes no id, and our own checks name the line of a bad value.
anchors:
  - &text "{{ 'string' if target.type in ('spark', 'databricks', 'bigquery') else 'text' }}"

seeds:
  - name: braze_exchange_rates
    description: Optional. The worth of one unit of a currency in the reporting currency, by date.
    config:
      column_types: {currency: *text, rate_date: *text, rate: *text}
  - name: braze_historical_merges
    description: Optional. Merges from before the feed began.
    config:
      column_types: {user_id: *text, orphaned_by_id: *text, merged_at: *text}
  - name: braze_erasure_requests
    description: Optional. People to erase, by either id.
    config:
      column_types: {user_id: *text, external_user_id: *text}
  - name: braze_dashboard_figures
    description: Optional. Daily counts from Braze's dashboard, to reconcile with.
    config:
      column_types: {date: *text, sessions: *text, purchases: *text}
  - name: braze_exclusions
    description: Optional. Events to keep out of every mart.
    config:
      column_types: {kind: *text, value: *text, app_group_id: *text, note: *text}
