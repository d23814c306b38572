models:
  - name: stg_braze_deliveries
    description: >
      One row per delivered row of the chunk being stored. Blanks become nulls, values get their types, and a row or
      value that cannot be used gets a reason.
    columns:
      - {name: event_timestamp, description: "Null unless `time` is Unix seconds between 1970 and 2200."}
      - {name: order_total, description: "A Purchase's price, as the shortest decimal that reads back the same, or an order's `total_value`."}
      - {name: order_key, description: "A hash of an order's `order_id`. Erasure keeps it, so that a repeat still counts once."}
      - {name: problem, description: "Why the row, or one of its values, cannot be used."}

  - name: stg_braze_event_types
    description: One row per known Currents type (`event_type`). A copy of the seed `braze_event_types`, which describes the columns.

  - name: stg_braze_merges
    description: >
      One row per claim that a profile was merged into another, from UserOrphan, `braze_historical_merges` or an applied
      merge candidate. A UserOrphan that is excluded by its id, file or app is no claim.
    columns:
      - {name: is_in_excluded_workspace, description: "It counts in no mart, but erasure still follows it."}

  - name: stg_braze_feeds
    description: One row per build and feed that it listed (`build_id`, `feed`), with the hour of the feed's newest loaded file.

  - name: stg_braze_latest_build
    description: The newest row of `stg_braze_builds`.

  - name: stg_braze_closed_days
    description: One row per closed day (`day`), as it was last closed.
    columns:
      - {name: row_count, description: "Stored events with this create date, excluded ones too."}
      - {name: event_count, description: "Those that are not excluded."}
