models:
  - name: int_braze_export_ids
    description: >
      One row per profile and closed day on which its customer's external id changed (`user_id`, `from_date`). The id
      is null from a merge into an anonymous customer. A profile that was always anonymous, or is erased, has no rows.
