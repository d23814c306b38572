name: braze_currents
version: 0.1.2
profile: braze_currents
require-dbt-version: [">=1.11.0", "<2.0.0"]

# A package's landing page would replace its host's, so ours is read only when this project runs on its own.
docs-paths: [models, "docs/site/{{ 'standalone' if target.profile_name == 'braze_currents' else 'package' }}"]

flags:
  send_anonymous_usage_stats: false
  # A guard reads several models, so it runs only when all of them are selected.
  indirect_selection: buildable

# Settings and their defaults are in macros/settings/setting.sql, and described in docs/settings.md.

models:
  braze_currents:
    +materialized: braze_view
    +schema: braze_internal
    staging: {+docs: {node_color: "#a8703a"}}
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
    +schema: braze_internal
    # Run on its own on DuckDB, this project reads the tables that you type straight from their files.
    +enabled: "{{ (target.profile_name != 'braze_currents' or target.type != 'duckdb') | as_bool }}"
    braze_historical_merges:
      +column_types: {user_id: string, orphaned_by_id: string}
    braze_erasure_requests:
      +column_types: {user_id: string, external_user_id: string}
    demo:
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

on-run-start: "{{ braze_currents.check_before_build() }}{{ braze_currents.tune_engine() }}"
on-run-end: "{{ braze_currents.record_guards(results) }}"
