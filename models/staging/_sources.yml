sources:
  - name: braze
    description: Braze Currents, from Avro files in a folder or bucket, or from raw tables already in the warehouse.
    tables:
      - name: currents
        identifier: braze_landed
        description: >
          The deliveries that a build is storing, one chunk at a time, with their fields as text. It exists only while
          `stg_braze_event_store` runs. Its freshness is the hour of the newest loaded file.
        config:
          loaded_at_query: "select max(delivered_at) from {{ braze_currents.readable_relation('stg_braze_files') if execute }} where error is null"
          freshness:
            warn_after: {count: "{{ ((var('max_feed_lag_hours', 24) | float or 24) * 60) | int | as_number }}", period: minute}
