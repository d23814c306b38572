models:
  - name: int_braze_export_ids
    description: >
      One row per profile and closed day on which its customer's external id changed (`user_id`, `from_date`). The id
      is null from a merge into an anonymous customer. A profile that was always anonymous, or is erased, has no rows.

  - name: int_braze_export_days
    description: >
      One row per closed day that is ready to go out (`day`). `updated_at` is when its rows were last computed: by
      closing, by restating or after a change of settings.
