{{ config(
    materialized='braze_batches' if var('braze_features', none) else 'view',
    cluster_by='through_date',
    meta={'may_be_view': true, 'strategy': 'days', 'day': 'through_date', 'closed_only': true, 'erase_by': 'user_id', 'is_sharded': true}
) }}
{%- set batch = braze_currents.batch() %}
{%- set parts = braze_currents.all_parts(braze_currents.declared_features() | rejectattr('window_days') | sort(attribute='name')) %}
{%- set columns = (['user_id'] + parts | map(attribute='name') | list) | join(', ') %}

with sundays as (

    select day from {{ ref('stg_braze_closed_days') }}
    where {{ braze_currents.in_batch('day') }} and day = {{ braze_currents.add_days(braze_currents.monday_of('day'), 6) }}

),

history as (

    select
        known_date,
        {{ columns }}
    from {{ ref('int_braze_declared_days') }}
    where
        known_date >= {{ batch.monday }} and known_date < {{ batch.end }}
        and (false{% for part in parts %} or {{ part.name }} is not null{% endfor %})
    {%- if batch.is_incremental %}

    union all

    select
        through_date as known_date,
        {{ columns }}
    from {{ this }}
    where through_date = {{ braze_currents.add_days(batch.monday, -1) }}
    {%- endif %}

)

select
    history.user_id,
    sundays.day as through_date
    {%- for part in parts %},
    {{ braze_currents.merge_part(part, part.name) }} as {{ part.name }}
    {%- endfor %}
from history
inner join sundays on history.known_date <= sundays.day
where {{ braze_currents.in_scope('history.user_id') }}
group by sundays.day, history.user_id
