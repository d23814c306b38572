models:
  - name: int_braze_exclusion_matches
    description: >
      One row per stored row and exclusion that matches it by event, app, workspace or file (`exclusion_key`, `build_id`,
      `delivery_id`). These come before merges are resolved, since they can undo one.

  - name: int_braze_excluded_profiles
    description: One row per exclusion of a person and profile that it reaches (`exclusion_key`, `user_id`), as an erasure would.
