models:
  - name: int_braze_report_days
    description: >
      One row per closed day in `reporting_timezone` (`closed_date`): one that lies wholly within closed UTC days.

  - name: int_braze_report_profiles
    description: >
      One row per profile (`user_id`), with its customer and workspace.
    columns:
      - {name: app_group_id, description: "The customer's workspace: the survivor's own, else a merged profile's."}

  - name: int_braze_report_sessions
    description: >
      One row per session with a start (`session_id`), as the reports count them.
    columns:
      - {name: app_group_id, description: "The session's workspace, else its customer's."}
      - {name: session_date, description: "The day of the start, in `reporting_timezone`."}

  - name: int_braze_report_purchases
    description: >
      One row per purchase, refund or cancellation that is not a repeat (`event_type`, `event_id`).
    columns:
      - {name: app_group_id, description: "The event's workspace, else its customer's."}
      - {name: event_date, description: "The event's day, in `reporting_timezone`."}

  - name: int_braze_id_styles
    description: >
      One row per customer with an external id (`customer_id`).
    columns:
      - {name: id_style, description: "`email`, `uuid`, `number` or `other`."}

  - name: int_braze_health_counts
    description: >
      One row per health check (`topic`, `app_group_id`, `app_id`, `platform`), before it is judged.
    columns:
      - {name: is_ongoing, description: "False for orphans if none was merged in the last 7 closed days, so that an old merge does not warn for ever."}
