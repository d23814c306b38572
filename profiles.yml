braze_currents:
  target: local
  outputs:
    local:
      type: duckdb
      path: >-
        {{ env_var('CURRENTS_DB', '')
        or ('currents.duckdb' if env_var('CURRENTS_PATH', '') or var('currents_path', '') else 'demo.duckdb') }}
      schema: "{{ env_var('CURRENTS_TARGET_SCHEMA', 'main') }}"
      threads: 2
      config_options:
        # DuckDB spills to disk past this. The loader and dbt need about 1 GB more.
        memory_limit: "{{ env_var('CURRENTS_MEMORY', '2GB') }}"
        # Reusing freed blocks spares the kernel zeroing them again.
        block_allocator_memory: "{{ env_var('CURRENTS_MEMORY', '2GB') }}"
        autoinstall_known_extensions: false
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', '127.0.0.1') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER', 'postgres') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE', 'postgres') }}"
      schema: "{{ env_var('CURRENTS_TARGET_SCHEMA', 'braze') }}"
      threads: 2
    spark:
      type: spark
      method: session
      host: localhost
      schema: "{{ env_var('CURRENTS_TARGET_SCHEMA', 'braze') }}"
      threads: 2
      # The master, the catalog and the warehouse folder come from Spark's own spark-defaults.conf.
      server_side_parameters:
        spark.sql.session.timeZone: UTC
