{# Queries for the stored parts that a batch of days needs. None reads further back than a week or the longest window. #}

{% macro monday_of(day) -%} cast(date_trunc('week', {{ day }}) as date) {%- endmacro %}


{# All that was known up to the batch's end: the totals through the Sunday before it, and the days since. #}
{% macro lifetime_history(parts, days, totals) %}
    {%- set columns = (['user_id'] + parts | map(attribute='name') | list) | join(', ') %}
    {%- set earlier %}
    union all
    select through_date as known_date, false as is_future, {{ columns }}
    from {{ totals }}
    where {{ braze_currents.in_last_totals(parts) }}
    {%- endset %}

    select known_date, is_future, {{ columns }}
    from {{ days }}
    where {{ braze_currents.since_last_totals(parts) }}
    {%- if totals is sameas this %}{% call braze_currents.once_built() %}{{ earlier }}{% endcall %}{% else %}{{ earlier }}{% endif %}

{% endmacro %}


{# True for the rows of totals that hold these parts on the Sunday before the batch. #}
{% macro in_last_totals(parts) -%}
    through_date = {{ braze_currents.monday_of(braze_currents.batch_start()) }} - 1 and {{ braze_currents.holds(parts) }}
{%- endmacro %}


{# True for the rows of days that hold these parts from that Sunday to the batch's end. #}
{% macro since_last_totals(parts) -%}
    known_date >= {{ braze_currents.monday_of(braze_currents.batch_start()) }} and known_date < {{ braze_currents.batch_end() }}
        and {{ braze_currents.holds(parts) }}
{%- endmacro %}


{# True for those that hold any of these parts, and are in a window of this length on some day of the batch. #}
{% macro in_window(parts, length) -%}
    {%- set before = braze_currents.batch_start() ~ ' - ' ~ length -%}
    known_date > {{ before }} and event_date > {{ before }} and known_date < {{ braze_currents.batch_end() }}
        and {{ braze_currents.holds(parts) }} and {{ braze_currents.has_any(parts) }}
{%- endmacro %}


{% macro holds(parts) -%}
    topic in ('{{ parts | map(attribute='topic') | unique | join("', '") }}') and {{ braze_currents.in_scope('user_id') }}
{%- endmacro %}


{% macro has_any(parts) -%}
    ({{ parts | map(attribute='name') | unique | join(' is not null or ') }} is not null)
{%- endmacro %}
