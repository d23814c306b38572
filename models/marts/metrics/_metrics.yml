anchors:
  - &double "{{ {'spark': 'double', 'databricks': 'double', 'bigquery': 'float64'}.get(target.type, 'double precision') }}"

models:
  - name: rpt_braze_active_customers
    description: >
      One row per closed day (`activity_date`): customers with a session start, under today's identities. Erased
      customers count. A late start or a merge changes past days.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_active_customers
          description: No two rows have the same activity_date.
          arguments: {columns: [activity_date], audit_only: true}
    columns:
      - {name: activity_date, data_type: date, description: "The day, in `reporting_timezone`."}
      - {name: dau, data_type: bigint, description: "Customers with a session start that day."}
      - {name: wau, data_type: bigint, description: "Customers with a session start in the 7 days ending then."}
      - {name: mau, data_type: bigint, description: "Customers with a session start in the 30 days ending then."}

  - name: rpt_braze_active_customers_by_country
    description: >
      One row per closed day and country with an active customer (`activity_date`, `country`). The countries add up to
      `rpt_braze_active_customers`.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_active_customers_by_country
          description: No two rows have the same activity_date and country.
          arguments: {columns: [activity_date, country], nullable: [country], audit_only: true}
    columns:
      - {name: activity_date, data_type: date, description: "The day, in `reporting_timezone`."}
      - {name: country, data_type: string, description: "The customer's country today. Null if unknown or erased."}
      - {name: dau, data_type: bigint, description: "Customers with a session start that day."}
      - {name: wau, data_type: bigint, description: "Customers with a session start in the 7 days ending then."}
      - {name: mau, data_type: bigint, description: "Customers with a session start in the 30 days ending then."}

  - name: rpt_braze_active_customers_by_workspace
    description: >
      One row per closed day, workspace and country with an active customer (`activity_date`, `app_group_id`,
      `country`). A customer has one of each, so the rows of a day add up, to a workspace or to the other two reports.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_active_customers_by_workspace
          description: No two rows have the same activity_date, app_group_id and country.
          arguments: {columns: [activity_date, app_group_id, country], nullable: [app_group_id, country], audit_only: true}
    columns:
      - {name: activity_date, data_type: date, description: "The day, in `reporting_timezone`."}
      - {name: app_group_id, data_type: string, description: "The customer's workspace. Null if unknown."}
      - {name: country, data_type: string, description: "The customer's country today. Null if unknown or erased."}
      - {name: dau, data_type: bigint, description: "Customers with a session start that day."}
      - {name: wau, data_type: bigint, description: "Customers with a session start in the 7 days ending then."}
      - {name: mau, data_type: bigint, description: "Customers with a session start in the 30 days ending then."}

  - name: rpt_braze_customer_activity
    description: >
      One row per customer that is not erased (`customer_id`): their sessions, durations and time to first purchase.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_customer_activity
          description: No two rows have the same customer_id.
          arguments: {columns: [customer_id], audit_only: true}
    columns:
      - {name: customer_id, data_type: string, description: "The customer."}
      - {name: sessions, data_type: bigint, description: "Sessions with a start."}
      - {name: active_days, data_type: bigint, description: "Days with a session start."}
      - {name: timed_sessions, data_type: bigint, description: "Those sessions whose duration is known."}
      - {name: avg_session_seconds, data_type: *double, description: "The mean of the known durations."}
      - {name: median_session_seconds, data_type: *double, description: "The median of the known durations."}
      - {name: first_session_at, data_type: timestamp, description: "The earliest session start."}
      - {name: is_new, data_type: boolean, description: "That session is a FirstSession, so the export holds the customer's history from the beginning."}
      - {name: first_purchase_at, data_type: timestamp, description: "The earliest purchase or order placed, phantoms included."}
      - {name: hours_to_first_purchase, data_type: *double, description: "From the earliest session to that purchase. Negative if the purchase came first; null without both."}
      - {name: is_first_purchase_phantom, data_type: boolean, description: "That purchase has no app. Null with no purchase."}
      - {name: app_group_id, data_type: string, description: "The customer's workspace."}

  - name: rpt_braze_retention
    description: >
      One row per weekly cohort and later week with a closed day (`cohort_week`, `is_new`, `weeks_since`). Erased
      customers count.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_retention
          description: No two rows have the same cohort_week, is_new and weeks_since.
          arguments: {columns: [cohort_week, is_new, weeks_since], audit_only: true}
    columns:
      - {name: cohort_week, data_type: date, description: "The Monday of the week of the customers' earliest session."}
      - {name: is_new, data_type: boolean, description: "That session is a FirstSession. If not, the customers are older than the export."}
      - {name: weeks_since, data_type: integer, description: "Calendar weeks since the cohort's, from 0."}
      - {name: cohort_customers, data_type: bigint, description: "Customers in the cohort."}
      - {name: active_customers, data_type: bigint, description: "Those of them with a session start in the week."}
      - {name: retention, data_type: *double, description: "`active_customers` over `cohort_customers`."}
      - {name: is_complete, data_type: boolean, description: "All seven days of the week are closed."}

  - name: rpt_braze_retention_by_workspace
    description: >
      `rpt_braze_retention` with one row per workspace too (`cohort_week`, `app_group_id`, `is_new`, `weeks_since`).
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_retention_by_workspace
          description: No two rows have the same cohort_week, app_group_id, is_new and weeks_since.
          arguments: {columns: [cohort_week, app_group_id, is_new, weeks_since], nullable: [app_group_id], audit_only: true}
    columns:
      - {name: cohort_week, data_type: date, description: "The Monday of the week of the customers' earliest session."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: is_new, data_type: boolean, description: "That session is a FirstSession. If not, the customers are older than the export."}
      - {name: weeks_since, data_type: integer, description: "Calendar weeks since the cohort's, from 0."}
      - {name: cohort_customers, data_type: bigint, description: "Customers in the cohort."}
      - {name: active_customers, data_type: bigint, description: "Those of them with a session start in the week."}
      - {name: retention, data_type: *double, description: "`active_customers` over `cohort_customers`."}
      - {name: is_complete, data_type: boolean, description: "All seven days of the week are closed."}

  - name: rpt_braze_message_frequency
    description: >
      One row per customer that is not erased and channel that messaged them (`customer_id`, `channel`). A message is
      a row of `dim_braze_sends`.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_message_frequency
          description: No two rows have the same customer_id and channel.
          arguments: {columns: [customer_id, channel], audit_only: true}
    columns:
      - {name: customer_id, data_type: string, description: "The customer."}
      - {name: channel, data_type: string, description: "The channel, as in `fct_braze_messages`."}
      - {name: messages, data_type: bigint, description: "All messages."}
      - {name: messages_7d, data_type: bigint, description: "Messages in the last 7 closed days."}
      - {name: messages_30d, data_type: bigint, description: "Messages in the last 30 closed days."}
      - {name: first_message_at, data_type: timestamp, description: "The earliest message."}
      - {name: last_message_at, data_type: timestamp, description: "The latest message."}
      - {name: median_hours_between, data_type: *double, description: "The median time from one message to the next. Null with only one."}
      - {name: min_hours_between, data_type: *double, description: "The shortest time from one message to the next."}
      - {name: app_group_id, data_type: string, description: "The customer's workspace."}

  - name: rpt_braze_campaign_performance
    description: >
      One row per campaign or Canvas (`source_type`, `source_id`), over everything stored and under today's
      identities. Erased customers count.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_campaign_performance
          description: No two rows have the same source_id.
          arguments: {columns: [source_id], audit_only: true}
    columns:
      - {name: source_type, data_type: string, description: "`campaign` or `canvas`."}
      - {name: source_id, data_type: string, description: "Its id."}
      - {name: source_name, data_type: string, description: "Its latest name."}
      - {name: recipients, data_type: bigint, description: "Customers with a send, or an impression on a channel with no send."}
      - {name: sends, data_type: bigint, description: "Send events. A push has one for each device."}
      - {name: deliveries, data_type: bigint, description: "Delivery events. Not every channel has them."}
      - {name: impressions, data_type: bigint, description: "Impression events."}
      - {name: conversions, data_type: bigint, description: "Conversion events for any goal, the control group's included."}
      - {name: unique_opens, data_type: bigint, description: "Human opens and reads: the first of each message, or one 7 days or more after the previous."}
      - {name: unique_clicks, data_type: bigint, description: "Human clicks, counted as opens are."}
      - {name: treated_customers, data_type: bigint, description: "Customers who first met it outside the control group: by a campaign's message, by entering a Canvas, or by entering `experiment_step_id`."}
      - {name: treated_converters, data_type: bigint, description: "Those of them who then met its primary goal."}
      - {name: control_customers, data_type: bigint, description: "Customers who first met it in the control group, or in the holdout of `experiment_step_id`."}
      - {name: control_converters, data_type: bigint, description: "Those of them who then met its primary goal."}
      - {name: treated_rate, data_type: *double, description: "`treated_converters` over `treated_customers`."}
      - {name: control_rate, data_type: *double, description: "`control_converters` over `control_customers`."}
      - {name: lift, data_type: *double, description: "`treated_rate` less `control_rate`: 0.02 is two percentage points. Null without both groups."}
      - {name: lift_low, data_type: *double, description: "The lower end of the 95% Newcombe interval of `lift`."}
      - {name: lift_high, data_type: *double, description: "The upper end of that interval."}
      - {name: relative_lift, data_type: *double, description: "`lift` over `control_rate`. Null if no control customer converted."}
      - {name: experiment_step_id, data_type: string, description: "The experiment step whose holdout and paths are compared, for a Canvas with no control group of its own."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
