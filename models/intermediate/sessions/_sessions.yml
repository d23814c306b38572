models:
  - name: int_braze_sessions
    description: >
      One row per lower-case `session_id`: its first known start and its first known end, however late that came and
      under whichever profile.

unit_tests:
  - name: starts_pair_with_first_known_ends
    model: int_braze_sessions
    given:
      - input: ref('stg_braze_event_store')
        format: csv
        rows: |
          outcome,event_type,event_id,session_id,user_id,event_timestamp,create_timestamp,known_at,duration
          stored,users.behaviors.app.SessionStart,1,LATE,a,2025-01-01,2025-01-01,2025-01-01,
          stored,users.behaviors.app.FirstSession,2,late,a,2025-01-01,2025-01-01,2025-01-01,
          stored,users.behaviors.app.SessionEnd,3,late,b,2025-03-01,2025-03-01,2025-03-01,60
          stored,users.behaviors.app.SessionEnd,4,late,b,2025-01-01,2025-03-02,2025-03-02,99
          stored,users.behaviors.app.SessionStart,5,open,a,2025-01-02,2025-01-02,2025-01-02,
          stored,users.behaviors.app.SessionEnd,6,end,b,2025-01-03,2025-01-03,2025-01-03,-5
          rejected,users.behaviors.app.SessionEnd,,open,a,2025-01-03,2025-01-03,2025-01-03,7
    expect:
      format: csv
      rows: |
        session_id,user_id,is_first_session,start_timestamp,end_timestamp,duration_seconds
        late,a,true,2025-01-01,2025-03-01,60
        open,a,false,2025-01-02,,
        end,b,false,,2025-01-03,
