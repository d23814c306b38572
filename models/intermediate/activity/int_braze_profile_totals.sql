{{ config(
    materialized='braze_by_day',
    meta={'day': 'through_date', 'profile': 'user_id', 'follows_rates': true, 'is_weekly': true}
) }}

{{ braze_currents.roll_up_weeks(braze_currents.built_in_parts(lifetime=true), ref('int_braze_profile_days')) }}
