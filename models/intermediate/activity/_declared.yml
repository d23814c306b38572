models:
  - name: int_braze_declared_events
    description: >
      One row per event that a feature in `braze_features` uses, with a column for each declared value and condition.
      The columns are named after their SQL, so what features share is computed once.

  - name: int_braze_declared_days
    description: >
      One row per profile, day known, event date and `is_future`, holding the mergeable parts of the declared features.
      It is apart from `int_braze_profile_days`, so that adding a feature rebuilds nothing else.

  - name: int_braze_declared_totals
    description: One row per profile and closed Sunday, with the declared lifetime parts of all that was known by then.
