models:
  - name: stg_braze_deliveries
    description: >
      One row per delivered row of the chunk being stored. Blanks become nulls, values get their types, and a row or
      value that cannot be used gets a reason.

  - name: stg_braze_event_store
    description: >
      The system of record: one row per delivered row (`build_id`, `delivery_id`), whose `outcome` is `stored`,
      `duplicate` or `rejected`. Among stored rows, (`event_type`, `event_id`) is unique. This is the only step that
      closes days, and `--full-refresh` leaves it alone. It holds personal fields that the marts do not show.

  - name: stg_braze_merges
    description: One row per claim that a profile was merged into another, from UserOrphan or `braze_historical_merges`.
