models:
  - name: rpt_braze_merge_candidates
    description: >
      One row per profile that shares an email address, in a workspace, with one that Braze's rules would keep
      (`user_id`). Profiles already merged away or erased take no part. No address is shown.
    columns:
      - {name: user_id, data_type: string, description: "The duplicate profile."}
      - {name: kept_user_id, data_type: string, description: "The profile that would be kept."}
      - {name: app_group_id, data_type: string, description: "Their workspace."}
      - {name: kept_by_rule, data_type: integer, description: "Which of Braze's four rules chose the kept profile, from 1."}
      - {name: kept_because, data_type: string, description: "That rule in words."}
      - {name: is_identified, data_type: boolean, description: "The duplicate has an external id."}
      - {name: would_merge, data_type: boolean, description: "The duplicate is anonymous, or `merge_identified_users` is set. `apply_merge_candidates` applies these."}
