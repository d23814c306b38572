name: braze_currents
version: 0.2.0
profile: braze_currents
require-dbt-version: [">=1.11.0", "<2.1.0"]

# A package's landing page would replace its host's, so ours is read only when this project runs on its own.
docs-paths: [models, "docs/site/{{ 'standalone' if target.profile_name == 'braze_currents' else 'package' }}"]

flags:
  send_anonymous_usage_stats: false

# Settings and their defaults are in macros/settings/setting.sql, and described in docs/settings.md.

models:
  braze_currents:
    # dbt's own view is replaced in every build, which blocks readers on Postgres and is slow on a warehouse.
    +materialized: "{{ 'view' if target.type == 'duckdb' else 'braze_view' }}"
    +post-hook: "{{ braze_currents.note_view() }}"
    +schema: braze_internal
    +file_format: "{{ var('braze_file_format', 'delta' if target.type == 'databricks' else 'iceberg') }}"
    staging:
      +docs: {node_color: "#a8703a"}
      record:
        +materialized: braze_batches
        # On Snowflake, dbt's tables have no fail-safe unless they say so.
        +transient: false
        stg_braze_progress:
          # For Iceberg: every thread adds single rows here, and reads them back by node_id.
          +tblproperties: {commit.retry.num-retries: 30, commit.manifest.min-count-to-merge: 4, write.metadata.metrics.default: full}
        stg_braze_event_store:
          +cluster_by: "{{ (['event_type', 'build_id', 'known_at'] if target.type == 'bigquery' else ['build_id', 'event_type']) | as_native }}"
          +partition_by: "{{ ({'field': 'create_timestamp', 'data_type': 'timestamp'} if target.type == 'bigquery' else none) | as_native }}"
    intermediate: {+docs: {node_color: "#6b7684"}}
    marts:
      +docs: {node_color: "#2f6db5"}
      metrics: {+docs: {node_color: "#8a63b8"}}
      health: {+docs: {node_color: "#2a9d8f"}}
      operations: {+docs: {node_color: "#2a9d8f"}}
      # Here the marts are the default schema. In a host project they get one of their own.
      +schema: "{{ (none if target.profile_name == 'braze_currents' else 'braze') | as_native }}"
      +contract: {enforced: true}

seeds:
  braze_currents:
    +post-hook: "{{ braze_currents.copy_cloned_seed() }}"
    +schema: braze_internal
    +file_format: "{{ var('braze_file_format', 'delta' if target.type == 'databricks' else 'iceberg') }}"
    # Run on its own on DuckDB, this project reads the tables that you type straight from their files.
    +enabled: "{{ (target.profile_name != 'braze_currents' or target.type != 'duckdb') | as_bool }}"
    demo:
      +pre-hook: "{{ braze_currents.keep_demo_apart(true) }}"
      +enabled: >-
        {{ (target.profile_name == 'braze_currents' and target.name == 'local'
        and not (env_var('CURRENTS_PATH', '') or var('currents_path', '') or var('currents_schema', ''))) | as_bool }}

data_tests:
  braze_currents:
    guards:
      +tags: [braze_guard]
    warnings:
      +tags: [braze_warning]
      +severity: warn

unit_tests:
  braze_currents:
    # They test our SQL and not your data, so they are not worth a warehouse's time.
    +enabled: "{{ (target.type in ('duckdb', 'postgres')) | as_bool }}"

on-run-end: "{{ braze_currents.record_verdict(results) }}"
