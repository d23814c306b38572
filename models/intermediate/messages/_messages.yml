models:
  - name: int_braze_campaign_days
    description: >
      One row per day known and combination of the ids, names and channel that a campaign's or Canvas's events carry. It is
      small, and spares the reports a reading of all events to find a name.
    columns:
      - {name: channel, description: "Null unless the events are messages."}
      - {name: user_id, description: "Only for events with no workspace, which go by their profile's."}

  - name: int_braze_campaign_labels
    description: The same rows, each with the campaign or Canvas and the variation that it belongs to.

  - name: int_braze_campaign_events
    description: >
      One row per event of a message, campaign or Canvas (`event_type`, `event_id`), under today's identities.
    columns:
      - {name: source_id, description: "The Canvas, else the campaign. An event that names only a step or variation goes under the Canvas that other events give it."}
      - {name: message_key, description: "The dispatch, or else the event's own id. With the customer, channel and `step_or_source_id`, it names a message."}
      - {name: outcome, description: "What became of a message. Null for a machine open, a bot click or a dismissed push."}

  - name: int_braze_outcomes
    description: One row per human outcome (`event_type`, `event_id`), with the key of the message that it belongs to.
    columns:
      - {name: message_key, description: "Its dispatch. With none, the key of the latest message at or before it with the same customer, channel, and step or campaign. Null if there is none."}

  - name: int_braze_first_sends
    description: One row per message (`channel`, `event_id`), which is the first send or impression with its key.

  - name: int_braze_messages
    description: >
      One row per message (`channel`, `event_id`): `dim_braze_sends` with no names, and with the address, which no
      mart shows.

  - name: int_braze_campaign_names
    description: >
      One row per variation, step or experiment path that has a name (`source_id`, `part`, `part_id`), with its
      latest.

  - name: int_braze_experiment_groups
    description: >
      One row per variation or path (`source_id`, `experiment_step_id`, `variation_id`, `is_control`), with its
      customers.
    columns:
      - {name: converters, description: "Customers who met the primary goal at or after entering."}

  - name: int_braze_experiment_arms
    description: >
      One row per experiment's control group, and one for the rest (`source_id`, `experiment_step_id`, `is_control`).
    columns:
      - {name: is_main_experiment, description: "It stands for its campaign or Canvas: one with a control group before one without, then the source's own before a step, then the largest."}

  - name: int_braze_step_visits
    description: >
      One row per customer and Canvas step that they reached (`source_id`, `step_id`, `customer_id`).
    columns:
      - {name: exit_reason, description: "The customer's latest reason for leaving at this step."}
