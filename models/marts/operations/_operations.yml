models:
  - name: rpt_braze_days
    description: One row per closed day (`closed_date`).
    data_tests:
      - braze_currents.unique_key:
          name: rpt_braze_days_key
          description: Each closed day is here once.
          arguments: {columns: [closed_date]}
    columns:
      - {name: closed_date, data_type: date, description: "The day, in UTC."}
      - {name: closed_at, data_type: timestamp, description: "When the build that last closed it ran."}
      - {name: closed_by, data_type: string, description: "`live` (the next day), `backfill` (later) or `restating`."}
      - {name: event_count, data_type: bigint, description: "Events with this create date, less the excluded ones."}

  - name: rpt_braze_files
    description: One row per file, as last read (`file_path`). Each load hour of a raw table counts as a file.
    columns:
      - {name: file_path, data_type: string, description: "Where it was found."}
      - {name: status, data_type: string, description: "`loaded` or `failed`. Every build tries a failed file again."}
      - {name: row_count, data_type: bigint, description: "Rows delivered, duplicates and rejects included. 0 if it failed."}
      - {name: error, data_type: string, description: "Why it failed."}
      - {name: event_type, data_type: string, description: "From its folder, else its Avro record's name."}
      - {name: delivered_at, data_type: timestamp, description: "The hour of its `date=` folder, else its modification time."}
      - {name: build_id, data_type: integer, description: "The build that last read it."}

  - name: rpt_braze_rejected_events
    description: One row per delivered row that has no id, no usable time, or one unusable value.
    columns:
      - {name: event_type, data_type: string, description: "The Currents type."}
      - {name: event_id, data_type: string, description: "Braze's id for the event, if it has one."}
      - {name: reason, data_type: string, description: "What is wrong with it."}
      - {name: is_in_events, data_type: boolean, description: "It is in `fct_braze_events`, and left out only of a fact that needs the value."}
      - {name: create_timestamp, data_type: timestamp, description: "When it entered the record."}
      - {name: file_path, data_type: string, description: "The file that delivered it."}
      - {name: build_id, data_type: integer, description: "The build that read it."}

  - name: rpt_braze_exclusions
    description: One row per row of `braze_exclusions`, with what it leaves out.
    columns:
      - {name: line, data_type: bigint, description: "Its line in your table."}
      - {name: kind, data_type: string, description: "What kind of value it names."}
      - {name: value, data_type: string, description: "The value. Null for an external id, of which only a hash is kept."}
      - {name: app_group_id, data_type: string, description: "The workspace that it is limited to, if any."}
      - {name: note, data_type: string, description: "Your note."}
      - {name: event_count, data_type: bigint, description: "The stored events and rejected rows that it matches. Another row may match them too."}
