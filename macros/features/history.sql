{# Queries for the stored parts that a batch of days needs. None reads further back than a week or the longest window. #}

{% macro monday_of(day) -%} cast(date_trunc('week', {{ day }}) as date) {%- endmacro %}


{# All that was known up to the batch's end: the totals through the Sunday before it, and the days since. #}
{% macro lifetime_history(parts, profile_days, totals) %}
    {%- set columns = parts | map(attribute='name') | join(', ') %}
    {%- set earlier %}
    union all
    select user_id, through_date as known_date, false as is_future, {{ columns }}
    from {{ totals }}
    where {{ braze_currents.in_last_totals(parts) }}
    {%- endset %}

    select user_id, known_date, is_future, {{ columns }}
    from {{ profile_days }}
    where {{ braze_currents.since_last_totals(parts) }}
    {%- if totals is sameas this %}{% call braze_currents.once_built() %}{{ earlier }}{% endcall %}{% else %}{{ earlier }}{% endif %}

{% endmacro %}


{# True for the rows of int_braze_profile_totals that hold these parts on the Sunday before the batch. #}
{% macro in_last_totals(parts) -%}
    through_date = {{ braze_currents.monday_of(braze_currents.batch_start()) }} - 1 and {{ braze_currents.holds(parts) }}
{%- endmacro %}


{# True for the rows of int_braze_profile_days that hold these parts from that Sunday to the batch's end. #}
{% macro since_last_totals(parts) -%}
    known_date >= {{ braze_currents.monday_of(braze_currents.batch_start()) }} and known_date < {{ braze_currents.batch_end() }}
        and {{ braze_currents.holds(parts) }}
{%- endmacro %}


{# True for those that hold any of these parts, and are in a window of this length on some day of the batch. #}
{% macro in_window(parts, days) -%}
    {%- set before = braze_currents.batch_start() ~ ' - ' ~ days -%}
    known_date > {{ before }} and event_date > {{ before }} and known_date < {{ braze_currents.batch_end() }}
        and {{ braze_currents.holds(parts) }} and {{ braze_currents.has_any(parts) }}
{%- endmacro %}


{# The rows that hold any part of features with the same window, or none, and the day on which each stops counting. #}
{% macro filled_parts(features, profile_days, totals) %}
    {%- set parts, days = braze_currents.feature_parts(features), features[0].window_days %}
    {%- if days %}
    select *, event_date + {{ days }} as until_date from {{ profile_days }} where {{ braze_currents.in_window(parts, days) }}
    {%- else %}
    select *, {{ braze_currents.batch_end() }} as until_date
    from ({{ braze_currents.lifetime_history(parts, profile_days, totals) }}) as lifetime
    where {{ braze_currents.has_any(parts) }}
    {%- endif %}
{% endmacro %}


{% macro holds(parts) -%}
    topic in ('{{ parts | map(attribute='topic') | unique | join("', '") }}') and {{ braze_currents.in_scope('user_id') }}
{%- endmacro %}


{% macro has_any(parts) -%}
    ({{ parts | map(attribute='name') | unique | join(' is not null or ') }} is not null)
{%- endmacro %}
