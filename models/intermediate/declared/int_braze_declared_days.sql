{{ braze_currents.config_with_declarations(
    materialized='braze_batches' if var('braze_features', none) else 'view',
    cluster_by='known_date',
    meta={'may_be_view': true, 'strategy': 'days', 'day': 'known_date', 'erase_by': 'user_id'}
) }}
{%- set plan = braze_currents.new_plan() %}
{%- do braze_currents.compile_features(plan) %}
{%- set parts = braze_currents.all_parts(braze_currents.declared_features() | sort(attribute='name')) %}

with events as (

    select * from {{ ref('int_braze_events') }}
    where {{ braze_currents.in_batch('known_at') }} and user_id is not null and {{ braze_currents.in_scope('user_id') }}

),

contributions as {{ braze_currents.computed_once() }} (

    select
        {%- for part in parts %}
        {{ part.name }},
        {%- endfor %}
        user_id,
        cast(known_at as date) as known_date,
        cast(event_timestamp as date) as event_date
    from ({{ braze_currents.derived_events(plan, 'events') }}) as derived

)

select
    user_id,
    known_date,
    event_date
    {%- for part in parts %},
    {{ braze_currents.merge_part(part, part.name) }} as {{ part.name }}
    {%- endfor %}
from contributions
group by known_date, event_date, user_id
