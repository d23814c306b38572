{{ config(
    materialized='braze_by_day',
    meta={'day': 'through_date', 'profile': 'user_id', 'follows_rates': true, 'is_weekly': true}
) }}

{%- set parts = braze_currents.feature_parts(braze_currents.all_features() | rejectattr('window_days')) %}

with sundays as (

    select distinct day
    from {{ braze_currents.ledger_ref('days') }}
    where {{ braze_currents.in_batch('day') }} and day = {{ braze_currents.monday_of('day') }} + 6

)

{% for topic, own_parts in parts | groupby('topic') %}
select
    history.user_id,
    '{{ topic }}' as topic,
    {{ braze_currents.merge_parts(parts, topic) }},
    sundays.day as through_date
from ({{ braze_currents.lifetime_history(own_parts, ref('int_braze_profile_days'), this) }}) as history
inner join sundays on history.known_date <= sundays.day
group by sundays.day, history.user_id
{{ 'union all' if not loop.last }}
{% endfor %}
