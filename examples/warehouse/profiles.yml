warehouse:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('CURRENTS_DB', 'warehouse.duckdb') }}"
      schema: "{{ env_var('CURRENTS_TARGET_SCHEMA', 'main') }}"
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER') }}"
      password: "{{ env_var('PGPASSWORD') }}"
      dbname: "{{ env_var('PGDATABASE') }}"
      schema: "{{ env_var('CURRENTS_TARGET_SCHEMA', 'analytics') }}"
      threads: 4
