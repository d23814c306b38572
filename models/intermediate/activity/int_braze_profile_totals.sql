{{ config(
    materialized='braze_by_day',
    meta={'day': 'through_date', 'profile': 'user_id', 'follows_rates': true, 'is_weekly': true}
) }}

{%- set parts = braze_currents.feature_parts(braze_currents.all_features() | rejectattr('window_days')) %}

with sundays as (

    select distinct day
    from {{ braze_currents.ledger_ref('days') }}
    where {{ braze_currents.in_batch('day') }} and day = {{ braze_currents.monday_of('day') }} + 6

),

history as ({{ braze_currents.lifetime_history(parts, ref('int_braze_profile_days'), this) }})

select
    history.user_id,
    {{ braze_currents.merge_parts(parts) }},
    sundays.day as through_date
from history
inner join sundays on history.known_date <= sundays.day
group by sundays.day, history.user_id
