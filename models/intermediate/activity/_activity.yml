models:
  - name: int_braze_revenue
    description: >
      One row per row of `fct_braze_purchases`, with `revenue` in the reporting currency at the latest rate on or
      before the event's date. It is null where there is no such rate.

  - name: int_braze_profile_days
    description: >
      One row per profile, topic, day known, event date and `is_future`, holding the mergeable parts of the built-in
      features. It is by profile, not customer, so a merge changes none of it.

  - name: int_braze_profile_totals
    description: >
      One row per profile, topic and closed Sunday: the lifetime parts of all that was known by then. A snapshot day
      starts from the last of these and so never reads older history.
