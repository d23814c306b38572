warehouse:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('CURRENTS_DB', 'warehouse.duckdb') }}"
      schema: "{{ env_var('CURRENTS_TARGET_SCHEMA', 'main') }}"
