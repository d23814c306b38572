models:
  - name: int_braze_export_ids
    description: >
      One row per profile and closed day on which its customer's external id changed (`user_id`, `from_date`). The id
      is null from a merge into an anonymous customer. A profile that was always anonymous, or is erased, has no rows.

  - name: int_braze_export_days
    description: One row per closed day that is ready to go out (`day`).
    columns:
      - {name: updated_at, description: "When the day was last closed, its snapshot rows changed, or a setting changed what is exported."}

  - name: int_braze_export_events
    description: One row per event that can go out (`row_id`). Each export stream picks its own.
    columns:
      - {name: sent_for, description: "The external id that its customer had on the day that it goes out."}
      - {name: sent_at, description: "Its `create_timestamp`, or 00:00 of the day on which an anonymous customer got an id."}
