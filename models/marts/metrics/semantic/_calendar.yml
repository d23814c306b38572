models:
  - name: dim_braze_calendar
    description: >
      One row per day from 2010 to 2049 (`calendar_date`): MetricFlow's time spine. A project can have only one, so in
      a host project it is off unless `braze_time_spine` is set.
    config:
      enabled: "{{ var('braze_time_spine', var('braze_semantic_layer', true) and target.profile_name == 'braze_currents') | as_bool }}"
    time_spine: {standard_granularity_column: calendar_date}
    columns:
      - {name: calendar_date, data_type: date, granularity: day, description: "The day."}
