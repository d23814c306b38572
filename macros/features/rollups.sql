{# The ends of the models that roll parts up by day and by week. Each topic is merged on its own, and is null in the others' rows. #}

{# Only declared features can have no parts at all, and their tables must still be built. #}
{% macro topics_of(parts) %}
    {{ return(parts | map(attribute='topic') | unique | list or ['declared']) }}
{% endmacro %}


{# Follows the CTEs that the parts name as their steps. #}
{% macro roll_up_days(parts) %}
{%- set topics = braze_currents.topics_of(parts) %}
{%- for topic in topics %},
{%- set own_parts = parts | selectattr('topic', '==', topic) | list %}

{{ topic }}_parts as {{ braze_currents.computed_once() if topic == 'declared' }} (
    {% for step in own_parts | sum(attribute='steps', start=[]) | unique | list or [topic] %}
    select
        {{ braze_currents.contributions(own_parts, step) }}
        user_id,
        cast(known_at as date) as known_date,
        cast(event_timestamp as date) as event_date,
        event_timestamp > {{ braze_currents.build_clock() }} as is_future
    from {{ step }}
    where {{ braze_currents.in_batch('known_at') }} and user_id is not null and {{ braze_currents.in_scope('user_id') }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
)
{%- endfor %}
{% for topic in topics %}
select
    user_id,
    event_date,
    is_future,
    '{{ topic }}' as topic,
    {{ braze_currents.merge_parts(parts, topic) }}
    known_date
from {{ topic }}_parts
group by known_date, event_date, is_future, user_id
{{ 'union all' if not loop.last }}
{% endfor %}
{% endmacro %}


{% macro roll_up_weeks(parts, days) %}
with sundays as (

    select distinct day
    from {{ braze_currents.ledger_ref('days') }}
    where {{ braze_currents.in_batch('day') }} and day = {{ braze_currents.monday_of('day') }} + 6

)
{% for topic in braze_currents.topics_of(parts) %}
select
    history.user_id,
    '{{ topic }}' as topic,
    {{ braze_currents.merge_parts(parts, topic) }}
    sundays.day as through_date
from ({{ braze_currents.lifetime_history(parts | selectattr('topic', '==', topic) | list, days, this) }}) as history
inner join sundays on history.known_date <= sundays.day
group by sundays.day, history.user_id
{{ 'union all' if not loop.last }}
{% endfor %}
{% endmacro %}


{% macro contributions(parts, step) %}
    {%- for part in parts %}
        {%- set row = 'case when ' ~ part.when ~ ' then ' ~ part.row ~ ' end' if part.when else part.row %}
        cast({{ row if step in part.steps else 'null' }} as {{ part.type }}) as {{ part.name }},
    {%- endfor %}
{%- endmacro %}


{% macro merge_parts(parts, topic) %}
    {%- for part in parts %}
    {{ part.merge.format(part.name) if part.topic == topic else 'cast(null as ' ~ part.type ~ ')' }} as {{ part.name }},
    {%- endfor %}
{%- endmacro %}
