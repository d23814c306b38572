models:
  - name: int_braze_declared_days
    description: >
      One row per profile, day known and event date, holding the mergeable parts of the features in `braze_features`.
      With no features it is an empty view, as are the two models after it.
    columns:
      - {name: user_id, description: "The profile, before any merge."}
      - {name: known_date, description: "The day from which these events count."}
      - {name: event_date, description: "The day on which they happened, which decides the windows that they fall in."}

  - name: int_braze_declared_totals
    description: One row per profile and closed Sunday, with the parts of the lifetime features from all that was known by then.
    columns:
      - {name: user_id, description: "The profile, before any merge."}
      - {name: through_date, description: "The Sunday. Later days start from it, so no build reads further back."}

  - name: int_braze_declared_features
    description: >
      One row per closed day and customer with a declared event, under that day's identities, and a column for each feature.
      A feature with no usable value is null here, and `days_since_last` is still a date. The snapshot finishes both.
    columns:
      - {name: snapshot_date, description: "The closed day."}
      - {name: customer_id, description: "The profile that survived as of that day."}

  - name: int_braze_profile_moves
    description: >
      One row each time that a profile's customer changed. Block tables read it to find what to move, since a
      merge can be undone and nothing else would remember it.
    columns:
      - {name: user_id, description: "The profile."}
      - {name: move_number, description: "Counts the profile's moves, from 1."}
      - {name: from_id, description: "Its customer before the build."}
      - {name: to_id, description: "Its customer after the build."}
      - {name: build_id, description: "The build."}
