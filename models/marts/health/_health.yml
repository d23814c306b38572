anchors:
  - &decimal_38 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(38, 6)' }}"
  - &double "{{ {'spark': 'double', 'databricks': 'double', 'bigquery': 'float64'}.get(target.type, 'double precision') }}"

models:
  - name: rpt_braze_orphans
    description: >
      One row per day and app (`activity_date`, `app_id`): the profiles that were merged away, and the sessions that
      an inner join to first sessions would lose. The counts add up over days and apps. Erased profiles count.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_orphans
          description: No two rows have the same activity_date and app_id.
          arguments: {columns: [activity_date, app_id], nullable: [app_id], audit_only: true}
    columns:
      - {name: activity_date, data_type: date, description: "The UTC day on which a profile was first known, or the day in `reporting_timezone` on which a session started."}
      - {name: app_id, data_type: string, description: "A session's app, or that of a profile's earliest session. Null for profiles with no session."}
      - {name: new_profiles, data_type: bigint, description: "Profiles first known that day."}
      - {name: orphaned_profiles, data_type: bigint, description: "Those of them that have since been merged away."}
      - {name: sessions, data_type: bigint, description: "Sessions started that day."}
      - {name: orphaned_sessions, data_type: bigint, description: "Sessions of profiles since merged away, which Braze's own first-sessions table drops."}
      - {name: sessions_without_first, data_type: bigint, description: "Sessions of other profiles with no stored FirstSession, which a join to FirstSession events drops."}
      - {name: orphaned_share, data_type: *double, description: "`orphaned_profiles` over `new_profiles`. Braze sees about 1% overall."}

  - name: rpt_braze_orphans_by_workspace
    description: >
      `rpt_braze_orphans` with one row per workspace too (`activity_date`, `app_group_id`, `app_id`).
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_orphans_by_workspace
          description: No two rows have the same activity_date, app_group_id and app_id.
          arguments: {columns: [activity_date, app_group_id, app_id], nullable: [app_group_id, app_id], audit_only: true}
    columns:
      - {name: activity_date, data_type: date, description: "The UTC day on which a profile was first known, or the day in `reporting_timezone` on which a session started."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: app_id, data_type: string, description: "A session's app, or that of a profile's earliest session. Null for profiles with no session."}
      - {name: new_profiles, data_type: bigint, description: "Profiles first known that day."}
      - {name: orphaned_profiles, data_type: bigint, description: "Those of them that have since been merged away."}
      - {name: sessions, data_type: bigint, description: "Sessions started that day."}
      - {name: orphaned_sessions, data_type: bigint, description: "Sessions of profiles since merged away, which Braze's own first-sessions table drops."}
      - {name: sessions_without_first, data_type: bigint, description: "Sessions of other profiles with no stored FirstSession, which a join to FirstSession events drops."}
      - {name: orphaned_share, data_type: *double, description: "`orphaned_profiles` over `new_profiles`. Braze sees about 1% overall."}

  - name: rpt_braze_external_id_styles
    description: >
      One row per workspace and style of external id (`app_group_id`, `id_style`). Mixed styles suggest that two
      systems identify the same people differently. No id is shown.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_external_id_styles
          description: No two rows have the same app_group_id and id_style.
          arguments: {columns: [app_group_id, id_style], nullable: [app_group_id], audit_only: true}
    columns:
      - {name: app_group_id, data_type: string, description: "The workspace."}
      - {name: id_style, data_type: string, description: "`email`, `uuid`, `number` or `other`."}
      - {name: customers, data_type: bigint, description: "Customers whose external id has this style. Erased ones have none."}
      - {name: customer_share, data_type: *double, description: "Their share of the workspace's identified customers."}
      - {name: is_main_style, data_type: boolean, description: "It is the workspace's most common style."}
      - {name: is_mixed, data_type: boolean, description: "The workspace has more than one style."}

  - name: rpt_braze_session_ends
    description: >
      One row per day, app and platform (`session_date`, `app_id`, `platform`): how many session starts have an end,
      and how late the ends came.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_session_ends
          description: No two rows have the same session_date, app_id and platform.
          arguments: {columns: [session_date, app_id, platform], nullable: [app_id, platform], audit_only: true}
    columns:
      - {name: session_date, data_type: date, description: "The day on which the sessions started."}
      - {name: app_id, data_type: string, description: "The app."}
      - {name: platform, data_type: string, description: "The device's platform."}
      - {name: sessions, data_type: bigint, description: "Sessions with a start."}
      - {name: ended_sessions, data_type: bigint, description: "Those of them with an end so far."}
      - {name: flush_delay_p50_seconds, data_type: *double, description: "The median wait from a session's real end to the hour in which its end entered the record."}
      - {name: flush_delay_p90_seconds, data_type: *double, description: "The 90th percentile of that wait."}
      - {name: flush_delay_p99_seconds, data_type: *double, description: "The 99th percentile of that wait."}
      - {name: end_share, data_type: *double, description: "`ended_sessions` over `sessions`. Braze sees 98.72%."}
      - {name: is_settled, data_type: boolean, description: "Seven later days have closed, so the share can be judged."}
      - {name: is_duration_reliable, data_type: boolean, description: "`end_share` reaches `min_session_end_share`. Null if it does not yet, on a day too recent to judge."}
      - {name: app_group_id, data_type: string, description: "The app's workspace. Null if it is unknown, or the row's sessions are in several."}

  - name: rpt_braze_phantom_purchases
    description: >
      One row per day and app (`purchase_date`, `app_id`). The row with no app holds that day's phantom purchases and
      their shares. Refunds and cancellations are left out.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_phantom_purchases
          description: No two rows have the same purchase_date and app_id.
          arguments: {columns: [purchase_date, app_id], nullable: [app_id], audit_only: true}
    columns:
      - {name: purchase_date, data_type: date, description: "The day of the purchases."}
      - {name: app_id, data_type: string, description: "The app. Null for phantoms."}
      - {name: is_phantom, data_type: boolean, description: "These purchases have no app, so a join on the app would lose them."}
      - {name: purchases, data_type: bigint, description: "Purchases and orders placed, less repeats."}
      - {name: revenue, data_type: *decimal_38, description: "Their value in the reporting currency, before refunds. Null if a rate is missing."}
      - {name: purchase_share, data_type: *double, description: "This row's share of the day's purchases."}
      - {name: revenue_share, data_type: *double, description: "This row's share of the day's revenue. Null if a rate is missing that day."}

  - name: rpt_braze_phantom_purchases_by_workspace
    description: >
      `rpt_braze_phantom_purchases` with one row per workspace too (`purchase_date`, `app_group_id`, `app_id`). Shares
      are of the workspace's day.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_phantom_purchases_by_workspace
          description: No two rows have the same purchase_date, app_group_id and app_id.
          arguments: {columns: [purchase_date, app_group_id, app_id], nullable: [app_group_id, app_id], audit_only: true}
    columns:
      - {name: purchase_date, data_type: date, description: "The day of the purchases."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: app_id, data_type: string, description: "The app. Null for phantoms."}
      - {name: is_phantom, data_type: boolean, description: "These purchases have no app, so a join on the app would lose them."}
      - {name: purchases, data_type: bigint, description: "Purchases and orders placed, less repeats."}
      - {name: revenue, data_type: *decimal_38, description: "Their value in the reporting currency, before refunds. Null if a rate is missing."}
      - {name: purchase_share, data_type: *double, description: "This row's share of the day's purchases."}
      - {name: revenue_share, data_type: *double, description: "This row's share of the day's revenue. Null if a rate is missing that day."}

  - name: rpt_braze_reconciliation
    description: >
      One row per figure in `braze_dashboard_figures` (`figure_date`, `metric`): its gap to a naive query of Currents,
      and how much of that each cause explains. `gap` is the three causes plus `unexplained`.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_reconciliation
          description: No two rows have the same figure_date and metric.
          arguments: {columns: [figure_date, metric], audit_only: true}
    columns:
      - {name: figure_date, data_type: date, description: "The figure's date, compared with the events' day in `reporting_timezone`."}
      - {name: metric, data_type: string, description: "`sessions` or `purchases`."}
      - {name: dashboard_count, data_type: bigint, description: "The figure that you gave."}
      - {name: currents_count, data_type: bigint, description: "All sessions with a start, or all purchases, in every workspace."}
      - {name: naive_count, data_type: bigint, description: "What inner joins leave: sessions with an end whose profile was not merged away, or purchases with an app."}
      - {name: explained_by_orphans, data_type: bigint, description: "Sessions of profiles since merged away."}
      - {name: explained_by_missing_ends, data_type: bigint, description: "Other sessions with no end so far."}
      - {name: explained_by_phantoms, data_type: bigint, description: "Purchases with no app."}
      - {name: gap, data_type: bigint, description: "`dashboard_count` less `naive_count`."}
      - {name: unexplained, data_type: bigint, description: "`dashboard_count` less `currents_count`. Negative if Currents has more."}
      - {name: is_closed, data_type: boolean, description: "The day is closed. If not, it is still open or before the first stored day, so expect a gap."}

  - name: rpt_braze_reconciliation_by_workspace
    description: >
      One row per figure and workspace with events that day (`figure_date`, `metric`, `app_group_id`). Each row sets
      the whole figure against one workspace, so filter on the workspace whose dashboard it came from.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_reconciliation_by_workspace
          description: No two rows have the same figure_date, metric and app_group_id.
          arguments: {columns: [figure_date, metric, app_group_id], nullable: [app_group_id], audit_only: true}
    columns:
      - {name: figure_date, data_type: date, description: "The figure's date, compared with the events' day in `reporting_timezone`."}
      - {name: metric, data_type: string, description: "`sessions` or `purchases`."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: dashboard_count, data_type: bigint, description: "The figure that you gave."}
      - {name: currents_count, data_type: bigint, description: "The workspace's sessions with a start, or its purchases."}
      - {name: naive_count, data_type: bigint, description: "What inner joins leave: sessions with an end whose profile was not merged away, or purchases with an app."}
      - {name: explained_by_orphans, data_type: bigint, description: "Sessions of profiles since merged away."}
      - {name: explained_by_missing_ends, data_type: bigint, description: "Other sessions with no end so far."}
      - {name: explained_by_phantoms, data_type: bigint, description: "Purchases with no app."}
      - {name: gap, data_type: bigint, description: "`dashboard_count` less `naive_count`."}
      - {name: unexplained, data_type: bigint, description: "`dashboard_count` less `currents_count`. Negative if Currents has more."}
      - {name: is_closed, data_type: boolean, description: "The day is closed. If not, it is still open or before the first stored day, so expect a gap."}

  - name: rpt_braze_health_checks
    description: >
      One row per share that the latest build checks (`topic`, `app_group_id`, `app_id`, `platform`), passed or not.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_health_checks
          description: No two rows have the same topic, app_group_id, app_id and platform.
          arguments:
            columns: [topic, app_group_id, app_id, platform]
            nullable: [app_group_id, app_id, platform]
            audit_only: true
    columns:
      - {name: topic, data_type: string, description: "`orphans`, `external ids`, `session ends` or `phantom purchases`."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: app_id, data_type: string, description: "The app, for session ends."}
      - {name: platform, data_type: string, description: "The platform, for session ends."}
      - {name: found_count, data_type: bigint, description: "Profiles merged away, ids not of the main style, starts with no end, or purchases with no app."}
      - {name: total_count, data_type: bigint, description: "The profiles, ids, starts or purchases that were checked."}
      - {name: share, data_type: *double, description: "`found_count` over `total_count`."}
      - {name: threshold, data_type: *double, description: "The largest share that passes. For session ends, 1 less `min_session_end_share`."}
      - {name: setting_name, data_type: string, description: "The var that sets the threshold."}
      - {name: first_date, data_type: date, description: "The first UTC day checked. Null for orphans, where all profiles count."}
      - {name: last_date, data_type: date, description: "The last UTC day checked."}
      - {name: summary, data_type: string, description: "The share in one sentence."}
      - {name: first_step, data_type: string, description: "What to do first."}
      - {name: is_judged, data_type: boolean, description: "There are at least 200 rows."}
      - {name: has_failed, data_type: boolean, description: "It is judged and past its threshold. Orphans fail only if one was merged in the last 7 closed days."}

  - name: rpt_braze_health_findings
    description: >
      The rows of `rpt_braze_health_checks` that failed. The dbt warnings and `currents report` both read it.
    columns:
      - {name: topic, data_type: string, description: "`orphans`, `external ids`, `session ends` or `phantom purchases`."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: app_id, data_type: string, description: "The app, for session ends."}
      - {name: platform, data_type: string, description: "The platform, for session ends."}
      - {name: found_count, data_type: bigint, description: "Profiles merged away, ids not of the main style, starts with no end, or purchases with no app."}
      - {name: total_count, data_type: bigint, description: "The profiles, ids, starts or purchases that were checked."}
      - {name: share, data_type: *double, description: "`found_count` over `total_count`."}
      - {name: threshold, data_type: *double, description: "The largest share that passes. For session ends, 1 less `min_session_end_share`."}
      - {name: setting_name, data_type: string, description: "The var that sets the threshold."}
      - {name: first_date, data_type: date, description: "The first UTC day checked. Null for orphans, where all profiles count."}
      - {name: last_date, data_type: date, description: "The last UTC day checked."}
      - {name: summary, data_type: string, description: "The share in one sentence."}
      - {name: first_step, data_type: string, description: "What to do first."}
      - {name: message, data_type: string, description: "What was found and what to do, as the warning logs it."}
