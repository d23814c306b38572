anchors:
  - &decimal_18 "{{ 'numeric' if target.type == 'bigquery' else 'decimal(18, 6)' }}"

models:
  - name: export_braze_activations
    description: >
      One row per send, and per impression on a channel with no send (`row_id`), on closed days. An anonymous
      customer's events wait until an external id is known for them. Erased profiles have none.
    data_tests:
      - braze_currents.unique_key:
          name: export_braze_activations_key
          description: A sync can rely on `row_id`.
          arguments: {columns: [row_id], audit_only: true}
    columns:
      - &row_id {name: row_id, data_type: string, description: "The primary key: the event's type and id."}
      - &event_id {name: event_id, data_type: string, description: "Braze's id for the event. Unique within its type."}
      - &external_user_id {name: external_user_id, data_type: string, description: "The customer's external id on the creation date."}
      - &app_group_id {name: app_group_id, data_type: string, description: "The workspace, where Braze names one."}
      - &event_type {name: event_type, data_type: string, description: "The Currents type, such as `users.messages.email.Send`."}
      - &event_timestamp {name: event_timestamp, data_type: timestamp, description: "When it happened, in UTC."}
      - &create_timestamp
        name: create_timestamp
        data_type: timestamp
        description: "When it entered the record, in UTC. If the customer was anonymous then, 00:00 of the day on which they got an external id."
      - &channel {name: channel, data_type: string, description: "The message channel, in lower case."}
      - &campaign_id {name: campaign_id, data_type: string, description: "The campaign, if the message is from one."}
      - &canvas_id {name: canvas_id, data_type: string, description: "The Canvas, if the message is from one."}
      - &dispatch_id {name: dispatch_id, data_type: string, description: "The send, shared by its recipients. Some channels have none."}
      - &properties {name: properties, data_type: string, description: "The event's remaining fields as JSON, less the personal ones."}
      - &updated_at {name: UPDATED_AT, quote: true, data_type: timestamp, description: "When the row's day was last closed or recomputed, in UTC."}

  - name: export_braze_engagements
    description: One row per human open or click (`row_id`), dated as in `export_braze_activations`.
    data_tests:
      - braze_currents.unique_key:
          name: export_braze_engagements_key
          description: A sync can rely on `row_id`.
          arguments: {columns: [row_id], audit_only: true}
    columns:
      - *row_id
      - *event_id
      - *external_user_id
      - *app_group_id
      - *event_type
      - *event_timestamp
      - *create_timestamp
      - *channel
      - *campaign_id
      - *canvas_id
      - *dispatch_id
      - *properties
      - *updated_at

  - name: export_braze_conversions
    description: >
      One row per purchase, placed order, or custom event named in `braze_conversion_events` (`row_id`), dated as in
      `export_braze_activations`.
    data_tests:
      - braze_currents.unique_key:
          name: export_braze_conversions_key
          description: A sync can rely on `row_id`.
          arguments: {columns: [row_id], audit_only: true}
    columns:
      - *row_id
      - *event_id
      - *external_user_id
      - *app_group_id
      - *event_type
      - *event_timestamp
      - *create_timestamp
      - {name: event_name, data_type: string, description: "The custom event's name. Null for a Purchase."}
      - {name: value, data_type: *decimal_18, description: "The amount, in `currency`. Null if the event is not a purchase or order."}
      - {name: currency, data_type: string, description: "The currency of `value`, as delivered."}
      - *properties
      - *updated_at

  - name: export_braze_profiles
    description: >
      One row per closed day, workspace and external id (`row_id`): the customer with the latest session, where several
      share one. Its other columns are those of `snapshot_braze_customers`, whose contract covers them.
    config:
      contract: {enforced: false}
    data_tests:
      - braze_currents.unique_key:
          name: export_braze_profiles_key
          description: A sync can rely on `row_id`.
          arguments: {columns: [row_id], audit_only: true}
    columns:
      - {name: row_id, data_type: string, description: "The primary key: the day, workspace and external id."}
      - {name: external_user_id, data_type: string, description: "The customer's external id on that day. Unique within the day and workspace."}
      - *updated_at

  - name: export_braze_dictionary
    description: One row per column of each exported asset (`asset`, `column_name`), declared features included.
    columns:
      - {name: asset, data_type: string, description: "`profiles`, `activations`, `engagements` or `conversions`."}
      - {name: column_name, data_type: string, description: "The column."}
      - {name: description, data_type: string, description: "What it holds."}
