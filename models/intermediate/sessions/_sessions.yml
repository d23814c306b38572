models:
  - name: int_braze_session_events
    description: One row per SessionStart, FirstSession and SessionEnd that has a session id, by the day on which it became known.
    columns:
      - {name: session_id, description: "In lower case."}
      - {name: is_first_known, description: "It is its session's first known start, or first known end, and so the one that counts."}
      - {name: duration_seconds, description: "Null if missing, negative, or 10^9 or more."}

  - name: int_braze_sessions
    description: >
      One row per session (`session_id`): its first known start and its first known end, however late that came and
      under whichever profile.
