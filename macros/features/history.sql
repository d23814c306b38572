{# Queries for the stored parts that a batch of days needs. None reads further back than a week or the longest window. #}

{% macro monday_of(day) -%} cast(date_trunc('week', {{ day }}) as date) {%- endmacro %}


{# All that was known up to the batch's end: the totals through the Sunday before it, and the days since. #}
{% macro lifetime_history(parts, profile_days, totals) %}
    {%- set monday = braze_currents.monday_of(braze_currents.batch_start()) %}
    {%- set columns = parts | map(attribute='name') | join(', ') %}
    {%- set earlier %}
    union all
    select user_id, through_date as known_date, false as is_future, {{ columns }}
    from {{ totals }}
    where through_date = {{ monday }} - 1 and {{ braze_currents.in_scope('user_id') }}
    {%- endset %}

    select user_id, known_date, is_future, {{ columns }}
    from {{ profile_days }}
    where known_date >= {{ monday }} and known_date < {{ braze_currents.batch_end() }} and {{ braze_currents.in_scope('user_id') }}
    {%- if totals is sameas this %}{% call braze_currents.once_built() %}{{ earlier }}{% endcall %}{% else %}{{ earlier }}{% endif %}

{% endmacro %}


{# True for the rows of int_braze_profile_days that are in a window of this length on some day of the batch. #}
{% macro in_window(days) -%}
    {%- set before = braze_currents.batch_start() ~ ' - ' ~ days -%}
    known_date > {{ before }} and event_date > {{ before }} and known_date < {{ braze_currents.batch_end() }}
        and {{ braze_currents.in_scope('user_id') }}
{%- endmacro %}


{# The rows that hold any part of these features, all windowed or all lifetime, with the day on which each stops counting. #}
{% macro filled_parts(features, profile_days, totals) %}
    {%- set parts = braze_currents.feature_parts(features) %}
    {%- if features[0].window_days %}
    {%- set longest = features | map(attribute='window_days') | max %}
    select *, event_date + {{ longest }} as until_date from {{ profile_days }} where {{ braze_currents.in_window(longest) }} and
    {%- else %}
    select *, {{ braze_currents.batch_end() }} as until_date from ({{ braze_currents.lifetime_history(parts, profile_days, totals) }}) as lifetime where
    {%- endif %}
    {{ braze_currents.has_any(parts) }}
{% endmacro %}


{% macro has_any(parts) -%}
    ({{ parts | map(attribute='name') | unique | join(' is not null or ') }} is not null)
{%- endmacro %}
