version: 2

anchors:
  - &text "{{ 'string' if target.type in ('spark', 'databricks', 'bigquery') else 'text' }}"

seeds:
  - name: braze_event_types
    description: >
      What each event type means: one row per type of Currents version 12 and of Braze's share. Models class events by
      these columns, and raw tables are recognised by these names. A type that is not here is stored and counts as nothing.
    config:
      enabled: true
      column_types:
        event_type: *text
        channel: *text
        action: *text
        outcome: *text
        is_message: boolean
        is_outcome: boolean
        is_conversion: boolean
        is_conversion_copy: boolean
    columns:
      - name: event_type
        description: The type as Currents spells it.
      - name: channel
        description: The channel of a `users.messages` type, in lower case. Null for other types.
      - name: action
        description: What happened on that channel, in lower case. Null for other types.
      - name: outcome
        description: >
          The step of a message's funnel: delivered, bounced, opened, clicked, unsubscribed or marked_spam. A read is
          `opened`, and a carrier's rejection or failure is `bounced`. It is null where Braze may try again: a soft
          bounce, a deferral, a retry or a webhook's failure.
      - name: is_message
        description: >
          The event puts a message before someone: a send, or an impression on a channel that has no send. Feature flags,
          Live Activities, landing pages and surveys are not messages.
      - name: is_outcome
        description: The event says what became of a message. An abort or a retry comes before any message, so it is not one.
      - name: is_conversion
        description: The campaign's or Canvas's own conversion, which counts in `conversions_30d`.
      - name: is_conversion_copy
        description: >
          A step's own report of an act that is counted elsewhere: an experiment step's copy of a Canvas conversion, or
          the open or click that a Content Optimizer step aims at. It is listed but not counted.
