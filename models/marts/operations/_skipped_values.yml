models:
  - name: rpt_braze_skipped_values
    description: >
      The values that declared features and blocks skipped: one row per `create_date`, `used_by`, `field`, `event` and
      `reason`. It never shows the values, and leaves out erased profiles.
    columns:
      - {name: create_date, data_type: date, description: "The day on which the events entered the record."}
      - {name: used_by, data_type: string, description: "The feature, the block model, or `<block model>.<aggregate>`."}
      - {name: field, data_type: string, description: "The declared field, or the property that is read directly."}
      - {name: event, data_type: string, description: "The custom event's name, or the Currents type."}
      - {name: reason, data_type: string, description: "Why the value was skipped, such as `missing` or `not a number`."}
      - {name: event_count, data_type: bigint, description: "The events whose value was skipped."}
