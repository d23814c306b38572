# These are kept by profile, so a merge rewrites none of them. A `latest_` column is text that starts with its time.
models:
  - name: int_braze_activity_days
    description: >
      One row per profile, day known and event date (`user_id`, `known_date`, `event_date`, `is_future`), with the counts
      behind the snapshot's windows.
    columns:
      - {name: timed_sessions, description: "Sessions started on `event_date` whose start and end were both known on `known_date`."}
      - {name: is_future, description: "Dated after the build's clock, so it sets no latest value yet."}

  - name: int_braze_profile_days
    description: One row per profile and day on which an event that names it became known (`user_id`, `known_date`), with its latest traits.

  - name: int_braze_profile_history
    description: The rows of `int_braze_profile_days` and `int_braze_activity_days` that count for all time, in one shape.

  - name: int_braze_profile_totals
    description: >
      One row per profile and closed Sunday (`user_id`, `through_date`): all that was known by then. A snapshot day
      starts from the last of these, and so never reads older history.

  - name: int_braze_profiles_today
    description: One row per profile that an event names (`user_id`), with the same totals over everything stored.

  - name: int_braze_customer_traits
    description: >
      One row per customer and closed day on which its external id, workspace, country, language, time zone or platform
      changed (`customer_id`, `from_date`), under that day's identities.
