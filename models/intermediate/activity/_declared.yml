models:
  - name: int_braze_declared_events
    description: >
      One row per event that a feature in `braze_features` uses, with a column for each declared value and condition.
      The columns are named after their SQL, so what features share is computed once.
