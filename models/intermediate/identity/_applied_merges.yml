models:
  - name: int_braze_applied_merges
    description: >
      One row per merge candidate that `apply_merge_candidates` applied (`user_id`), with the clock of the build that
      found it. It only grows, and survives `--full-refresh` and switching the opt-in off.
