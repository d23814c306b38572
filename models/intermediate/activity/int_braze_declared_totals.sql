{{ config(
    materialized='braze_by_day',
    meta={'day': 'through_date', 'profile': 'user_id', 'is_weekly': true, 'is_declared': true}
) }}

{%- set parts = braze_currents.feature_parts(braze_currents.declared_features() | rejectattr('window_days')) %}

{{ braze_currents.roll_up_weeks(parts, ref('int_braze_declared_days')) }}
