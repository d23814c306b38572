{{ config(materialized='braze_by_day', meta={'day': 'known_date', 'profile': 'user_id'}) }}

with declared as (

    select
        *,
        {{ braze_currents.order_key('event_timestamp') }} as time_order,
        {{ braze_currents.order_key('event_timestamp', 'time_ms') }} as change_order
    from {{ ref('int_braze_declared_events') }}

)

{{- braze_currents.roll_up_days(braze_currents.feature_parts(braze_currents.declared_features())) }}
