anchors:
  - &decimal_38 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(38, 6)' }}"
  - &double "{{ {'spark': 'double', 'databricks': 'double', 'bigquery': 'float64'}.get(target.type, 'double precision') }}"

models:
  - name: dim_braze_campaigns
    description: >
      One row per campaign or Canvas that any event names (`source_id`).
    data_tests:
      - braze_currents.unique_key:
          name: key_dim_braze_campaigns
          description: No two rows have the same source_id.
          arguments: {columns: [source_id], audit_only: true}
    columns:
      - {name: source_id, data_type: string, description: "The id of the campaign or Canvas."}
      - {name: source_type, data_type: string, description: "`campaign` or `canvas`."}
      - {name: source_name, data_type: string, description: "The latest name of the campaign or Canvas."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: channels, data_type: string, description: "The channels of its messages, sorted and joined by commas. Null with no message."}
      - {name: first_sent_at, data_type: timestamp, description: "Its first send, or impression on a channel with no send."}
      - {name: last_sent_at, data_type: timestamp, description: "Its last."}

  - name: dim_braze_sends
    description: >
      One row per message to a customer (`channel`, `event_id`): a send, or an impression on a channel with no send.
      The sends of one dispatch to one customer are one message. Each outcome is the first by a human, however late it
      came. Erased customers count.
    data_tests:
      - braze_currents.unique_key:
          name: key_dim_braze_sends
          description: No two rows have the same channel and event_id.
          arguments: {columns: [channel, event_id], audit_only: true}
      - braze_currents.refers_to:
          name: link_dim_braze_sends_source_id
          description: Each message's campaign or Canvas is listed.
          arguments: {column_name: source_id, to: "ref('dim_braze_campaigns')", field: source_id, audit_only: true}
    columns:
      - {name: event_id, data_type: string, description: "The message's first send or impression."}
      - {name: customer_id, data_type: string, description: "Today's customer."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: channel, data_type: string, description: "The channel, as in `fct_braze_messages`."}
      - {name: source_id, data_type: string, description: "The id of the campaign or Canvas. Null for a message sent through the API without one."}
      - {name: variation_id, data_type: string, description: "A campaign's message variation, or a Canvas's variation."}
      - {name: variation_name, data_type: string, description: "The latest name of the variation."}
      - {name: step_id, data_type: string, description: "The Canvas step."}
      - {name: step_name, data_type: string, description: "The latest name of the step."}
      - {name: dispatch_id, data_type: string, description: "The dispatch, which all its recipients share. Null on channels that have none."}
      - {name: send_date, data_type: date, description: "The day of `sent_at`, in `reporting_timezone`."}
      - {name: sent_at, data_type: timestamp, description: "When it was sent or shown."}
      - {name: delivered_at, data_type: timestamp, description: "The first delivery. Not every channel reports one."}
      - {name: bounced_at, data_type: timestamp, description: "The first bounce, rejection or failure."}
      - {name: opened_at, data_type: timestamp, description: "The first open or read that was not by a machine, or a dismissal."}
      - {name: clicked_at, data_type: timestamp, description: "The first click that was not by a bot."}
      - {name: unsubscribed_at, data_type: timestamp, description: "The first click on its unsubscribe link."}
      - {name: marked_spam_at, data_type: timestamp, description: "The first spam report."}

  - name: rpt_braze_message_performance
    description: >
      One row per day of sending, campaign or Canvas, variation, step and channel (`send_date`, `app_group_id`,
      `source_id`, `variation_id`, `step_id`, `channel`). Outcomes and revenue count on the day of their message.
      Rates are over `messages`.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_message_performance
          description: No two rows have the same send_date, app_group_id, source_id, variation_id, step_id and channel.
          arguments:
            columns: [send_date, app_group_id, source_id, variation_id, step_id, channel]
            nullable: [send_date, app_group_id, source_id, variation_id, step_id]
            audit_only: true
    columns:
      - {name: send_date, data_type: date, description: "The day of sending, in `reporting_timezone`. Null on the rows that hold the revenue of touches whose message is not stored."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: source_id, data_type: string, description: "The id of the campaign or Canvas."}
      - {name: variation_id, data_type: string, description: "A campaign's message variation, or a Canvas's variation."}
      - {name: step_id, data_type: string, description: "The Canvas step."}
      - {name: channel, data_type: string, description: "The channel, as in `fct_braze_messages`."}
      - {name: messages, data_type: bigint, description: "Rows of `dim_braze_sends`."}
      - {name: delivered, data_type: bigint, description: "Those of them that were delivered."}
      - {name: bounced, data_type: bigint, description: "Those that bounced."}
      - {name: opened, data_type: bigint, description: "Those that a human opened."}
      - {name: clicked, data_type: bigint, description: "Those that a human clicked."}
      - {name: unsubscribed, data_type: bigint, description: "Those whose unsubscribe link was clicked."}
      - {name: marked_spam, data_type: bigint, description: "Those reported as spam."}
      - {name: attributed_purchases, data_type: bigint, description: "Purchases whose last touch was on one of these messages."}
      - {name: attributed_revenue, data_type: *decimal_38, description: "Their value in the reporting currency, before refunds. Null if a rate is missing."}
      - {name: source_type, data_type: string, description: "`campaign` or `canvas`."}
      - {name: source_name, data_type: string, description: "The latest name of the campaign or Canvas."}
      - {name: variation_name, data_type: string, description: "The latest name of the variation."}
      - {name: step_name, data_type: string, description: "The latest name of the step."}
      - {name: delivery_rate, data_type: *double, description: "`delivered` over `messages`."}
      - {name: bounce_rate, data_type: *double, description: "`bounced` over `messages`."}
      - {name: open_rate, data_type: *double, description: "`opened` over `messages`."}
      - {name: click_rate, data_type: *double, description: "`clicked` over `messages`."}
      - {name: unsubscribe_rate, data_type: *double, description: "`unsubscribed` over `messages`."}
      - {name: spam_rate, data_type: *double, description: "`marked_spam` over `messages`."}

  - name: rpt_braze_variations
    description: >
      One row per variation, or path of an experiment step, control groups included (`source_id`,
      `experiment_step_id`, `variation_id`, `is_control`). A customer stays in the one that they entered first.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_variations
          description: No two rows have the same source_id, experiment_step_id, variation_id and is_control.
          arguments:
            columns: [source_id, experiment_step_id, variation_id, is_control]
            nullable: [experiment_step_id, variation_id]
            audit_only: true
    columns:
      - {name: source_id, data_type: string, description: "The id of the campaign or Canvas."}
      - {name: source_type, data_type: string, description: "`campaign` or `canvas`."}
      - {name: source_name, data_type: string, description: "The latest name of the campaign or Canvas."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: experiment_step_id, data_type: string, description: "The experiment step. Null for a variation of the campaign or Canvas itself."}
      - {name: variation_id, data_type: string, description: "The variation, or the step's path."}
      - {name: variation_name, data_type: string, description: "Its latest name."}
      - {name: is_control, data_type: boolean, description: "It is a control group or a holdout."}
      - {name: customers, data_type: bigint, description: "Customers who entered it."}
      - {name: converters, data_type: bigint, description: "Those of them who then met the primary goal."}
      - {name: conversion_rate, data_type: *double, description: "`converters` over `customers`."}
      - {name: control_rate, data_type: *double, description: "The rate of the same experiment's control group. Null without one, and on its own row."}
      - {name: lift, data_type: *double, description: "`conversion_rate` less `control_rate`: 0.02 is two percentage points."}
      - {name: lift_low, data_type: *double, description: "The lower end of the 95% Newcombe interval of `lift`."}
      - {name: lift_high, data_type: *double, description: "The upper end of that interval."}
      - {name: runner_up_id, data_type: string, description: "The best of the other variations, controls aside: the second for the leader, and the leader for the rest."}
      - {name: runner_up_lift, data_type: *double, description: "`conversion_rate` less that variation's."}
      - {name: runner_up_lift_low, data_type: *double, description: "The lower end of the 95% Newcombe interval of `runner_up_lift`."}
      - {name: runner_up_lift_high, data_type: *double, description: "The upper end of that interval."}

  - name: rpt_braze_canvas_steps
    description: >
      One row per Canvas step (`source_id`, `step_id`). It counts customers, so one who entered twice can have both
      gone on and left.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_canvas_steps
          description: No two rows have the same source_id and step_id.
          arguments: {columns: [source_id, step_id], audit_only: true}
    columns:
      - {name: source_id, data_type: string, description: "The Canvas."}
      - {name: source_name, data_type: string, description: "Its latest name."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: step_id, data_type: string, description: "The Canvas step."}
      - {name: step_name, data_type: string, description: "The latest name of the step."}
      - {name: reached, data_type: bigint, description: "Customers with any event at the step, or who were sent on to it."}
      - {name: went_on, data_type: bigint, description: "Those of them who were sent on to another step."}
      - {name: exited, data_type: bigint, description: "Those of them who left the Canvas here."}
      - {name: exit_reason, data_type: string, description: "The most common reason. A customer's is their latest: Braze's own text, `matched_audience` or `performed_event`."}
      - {name: exit_reasons, data_type: string, description: "Every reason with its customers, the most common first."}

  - name: rpt_braze_deliverability
    description: >
      One row per week, workspace and recipient domain of email (`send_week`, `app_group_id`, `recipient_domain`). No
      address is shown.
    data_tests:
      - braze_currents.unique_key:
          name: key_rpt_braze_deliverability
          description: No two rows have the same send_week, app_group_id and recipient_domain.
          arguments: {columns: [send_week, app_group_id, recipient_domain], nullable: [app_group_id], audit_only: true}
    columns:
      - {name: send_week, data_type: date, description: "The Monday of the week of sending, in `reporting_timezone`."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: recipient_domain, data_type: string, description: "The domain in lower case. `(other)` pools those to which the workspace has emailed under 50 customers in all, and addresses that are missing, hashed or erased."}
      - {name: sends, data_type: bigint, description: "Emails, as in `dim_braze_sends`."}
      - {name: delivered, data_type: bigint, description: "Those of them that were delivered."}
      - {name: bounces, data_type: bigint, description: "Those that bounced."}
      - {name: spam_reports, data_type: bigint, description: "Those reported as spam."}
      - {name: bounce_rate, data_type: *double, description: "`bounces` over `sends`."}
      - {name: spam_rate, data_type: *double, description: "`spam_reports` over `sends`."}

  - name: dim_braze_subscriptions
    description: >
      One row per customer that is not erased, channel, subscription group and period in one state (`customer_id`,
      `channel`, `subscription_group_id`, `valid_from`). Only the surviving profile's own changes count. With no row,
      the state is unknown.
    data_tests:
      - braze_currents.unique_key:
          name: key_dim_braze_subscriptions
          description: No two rows have the same customer_id, channel, subscription_group_id and valid_from.
          arguments:
            columns: [customer_id, channel, subscription_group_id, valid_from]
            nullable: [channel, subscription_group_id]
            audit_only: true
    columns:
      - {name: customer_id, data_type: string, description: "Today's customer."}
      - {name: app_group_id, data_type: string, description: "The workspace. Null if unknown."}
      - {name: channel, data_type: string, description: "The channel, in lower case."}
      - {name: subscription_group_id, data_type: string, description: "The group. Null for the channel's global state."}
      - {name: state, data_type: string, description: "The state, in lower case."}
      - {name: valid_from, data_type: timestamp, description: "When the state began."}
      - {name: valid_to, data_type: timestamp, description: "When the next state began. Null for the current one."}
