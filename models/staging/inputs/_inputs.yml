models:
  - name: stg_braze_input_files
    description: >
      One row per row of the user's saved files, on DuckDB. It settles separators, headers and the spelling of dates and
      numbers, and checks no value. It is off in a host that reads raw tables and names no file.
    config:
      materialized: table
      pre_hook: "{{ braze_currents.list_input_files() }}"
      enabled: >-
        {%- set paths = [] -%}
        {%- for name in ['exchange_rates', 'historical_merges', 'erasure_requests', 'dashboard_figures', 'exclusions'] -%}
        {%- do paths.append(modules.re.search('(?i)[.](csv|tsv|txt|xlsx?) *$|[/\\\\]', var('braze_' ~ name, '') | string)) -%}
        {%- endfor -%}
        {{ (target.type == 'duckdb' and (target.profile_name == 'braze_currents' or not var('currents_schema', '')
        or paths | select | list | length > 0)) | as_bool }}
    columns:
      - name: external_user_id
        description: Only the id's outline, such as 9.99E+99, which shows whether a spreadsheet changed it.
      - name: external_id_hash
        description: The SHA-256 of the external id in an erasure request or an exclusion.
      - name: problem
        description: Why the file cannot be read. Such a file has this one row.

  - name: stg_braze_input_values
    description: >
      One row per row of each place that holds one of the user's tables: a file, a seed, a model or a relation.
      A value that cannot be typed is null, beside its text.

  - name: stg_braze_input_problems
    description: >
      One row per row that is refused, with the first cause. Every rule about a value is here, for all engines and places.

  - name: stg_braze_input_rows
    description: >
      One row per row of the user's tables, typed. Its post-hook stops the run at any problem, before the rows are recorded.
    columns:
      - name: line
        description: The line of a file or seed. In any other relation, the row's number in sorted order.
      - name: problem
        description: The place, line, column, cause and fix. It never holds an id.
      - name: row_key
        description: A hash of what the row says, without its place, line or note.

  - name: stg_braze_exchange_rates
    description: One row per currency and date in `braze_exchange_rates`.
    columns:
      - name: rate
        description: The worth of one unit of the currency in the reporting currency.

  - name: stg_braze_historical_merges
    description: One row per merge in `braze_historical_merges`.
    columns:
      - name: user_id
        description: The profile that was merged away.
      - name: orphaned_by_id
        description: The profile that it was merged into.
      - name: merged_at
        description: In UTC.

  - name: stg_braze_erasure_requests
    description: One row per request in `braze_erasure_requests`.
    columns:
      - name: external_id_hash
        description: The SHA-256 of the external id, which itself is not kept.
      - name: app_group_id
        description: The workspace in which to look for the external id, or null for all.

  - name: stg_braze_dashboard_figures
    description: One row per date in `braze_dashboard_figures`. A count that was not given is null.

  - name: stg_braze_exclusions
    description: One row per exclusion in `braze_exclusions`.
    columns:
      - name: kind
        description: "`app_group_id`, `app_id`, `user_id`, `external_user_id`, `event_id` or `file`."
      - name: value
        description: The id, or the start of a file's path. For `external_user_id` it is the id's SHA-256.
