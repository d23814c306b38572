# What cannot be recomputed. No build drops these tables, and --full-refresh leaves them alone.
models:
  - name: stg_braze_progress
    description: >
      How far each node has got: one row per node and time (`node_id`, `noted_at`), of which the newest counts. Each
      model adds its own. The warehouse may be published while the newest row of all is a `verdict` that has passed.
    columns:
      - {name: build_id, description: "The build that a table has reached, or on which a guard ran."}
      - {name: definition, description: "A hash of the model's SQL and, for a table, of all that it reads. A change rebuilds the table."}
      - {name: kept_from, description: "The first day that the table keeps."}

  - name: stg_braze_runs
    description: One row per attempt at a build (`build_id`), written first, once its settings have been checked.
    columns:
      - {name: open_from, description: "The first day on which an event can be stamped: the first open day, `restate_from` or `first_day`."}
      - {name: restate_from, description: "The first day that it reopens. A run takes this over from one that did not finish."}

  - name: stg_braze_files
    description: >
      One row per reading of a file (`build_id`, `file_number`), added by the event store. Each load hour of a raw table
      counts as a file. A row with no `file_path` says that the build listed its feed.
    columns:
      - {name: file_version, description: "Changes when the file is completed or repaired, so that it is read again."}
      - {name: is_unreachable, description: "It could not be fetched, and so holds its day open. A damaged file does not."}

  - name: stg_braze_event_store
    description: >
      The system of record: one row per delivered row (`build_id`, `delivery_id`). It holds personal fields that the
      marts do not show. A row changes only when restating stamps it again, or erasure blanks it.
    columns:
      - {name: outcome, description: "`stored`, `duplicate` or `rejected`. Among stored rows, (`event_type`, `event_id`) is unique."}
      - {name: delivered_at, description: "The hour of its file."}
      - {name: create_timestamp, description: "`delivered_at`, or 00:00 of the first open day if that is later."}
      - {name: known_at, description: "The later of `event_timestamp` and `create_timestamp`."}
      - {name: is_blanked, description: "It holds no personal field."}

  - name: stg_braze_seen_profiles
    description: One row per profile and workspace that a stored row names (`user_id`, `app_group_id`), with the first build that saw it.

  - name: stg_braze_matched_ids
    description: >
      One row per listed external id and profile that has carried it (`external_id_hash`, `user_id`). So an exclusion
      still finds a profile whose events have since been blanked.

  - name: stg_braze_applied_merges
    description: >
      One row per merge candidate that `apply_merge_candidates` applied (`user_id`), with the clock of the build that
      found it. Its rows still count after the opt-in is switched off.

  - name: stg_braze_past_owners
    description: >
      One row per profile and customer that it has ever belonged to (`user_id`, `customer_id`). A merge can be undone
      while closed days still show it, so erasure goes by this.

  - name: stg_braze_erased_profiles
    description: >
      One row per erased profile and request (`user_id`, `external_id_hash`). Rows are only ever added, and this model's
      post-hook blanks their stored events.
    columns:
      - {name: external_id_hash, description: "Empty unless the request named an external id."}

  - name: stg_braze_excluded_events
    description: >
      One row per stored row and exclusion that has ever matched it (`exclusion_key`, `build_id`, `delivery_id`,
      `profile_id`).
    columns:
      - {name: profile_id, description: "The excluded profile by which it matched, or empty."}
      - {name: is_excluded, description: "False once the exclusion no longer matches."}
      - {name: changed_build_id, description: "The build that last changed that, and so restated the event's day."}

  - name: stg_braze_builds
    description: >
      One row per finished build (`build_id`), written once its events are stored, erased and matched against the
      exclusions. No mart shows an event until then. This is where it is decided which days close.
    columns:
      - {name: format_version, description: "The layout of the record. A release refuses one newer than it knows."}
      - {name: first_date, description: "The first day with an event that is not excluded."}
      - {name: open_from, description: "The first day that is still open."}
      - {name: restated_from, description: "The first day that restating or a changed exclusion reopened."}
      - {name: changed_from, description: "The first day that derived tables must compute again."}
      - {name: inputs_changed_from, description: "The first date of a rate or historical merge that was added or removed."}
      - {name: resent_at, description: "Set if a setting changed what the export shows, so that every day goes out again."}

  - name: stg_braze_days
    description: One row per day and build that closed it (`build_id`, `day`), with the count and checksum of its events.

  - name: stg_braze_seals
    description: Counts and checksums of the snapshot, which adds them as it writes. A day's rows here sum to that day's seal.
    columns:
      - {name: changed_at, description: "Set where a day's rows came out different, other than by erasure. It moves the export's `UPDATED_AT`."}
