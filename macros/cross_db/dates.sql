{% macro add_days(day, days) -%} ({{ day }} + {{ days }}) {%- endmacro %}

{% macro days_between(earlier, later) %}{{ return(adapter.dispatch('days_between', 'braze_currents')(earlier, later)) }}{% endmacro %}
{% macro default__days_between(earlier, later) -%} cast({{ later }} - {{ earlier }} as integer) {%- endmacro %}

{# 1 January 1900 was a Monday. An engine's own week may start on another day. #}
{% macro monday_of(day) -%} ({{ day }} - mod({{ braze_currents.days_between("date '1900-01-01'", day) }}, 7)) {%- endmacro %}

{# A query for `day`: each date from `first` to before `end`. #}
{% macro day_range(first, end) %}{{ return(adapter.dispatch('day_range', 'braze_currents')(first, end)) }}{% endmacro %}
{% macro default__day_range(first, end) -%}
    select {{ first }} + cast(steps.step as integer) as day from generate_series(0, {{ end }} - {{ first }} - 1) as steps (step)
{%- endmacro %}

{# An interval, to add to a timestamp. #}
{% macro seconds(count) %}{{ return(adapter.dispatch('seconds', 'braze_currents')(count)) }}{% endmacro %}
{% macro default__seconds(count) -%} interval '{{ count }} seconds' {%- endmacro %}

{% macro to_micros(timestamp) %}{{ return(adapter.dispatch('to_micros', 'braze_currents')(timestamp)) }}{% endmacro %}
{% macro default__to_micros(timestamp) -%} epoch_us({{ timestamp }}) {%- endmacro %}

{% macro from_micros(micros) %}{{ return(adapter.dispatch('from_micros', 'braze_currents')(micros)) }}{% endmacro %}
{% macro default__from_micros(micros) -%} make_timestamp(cast({{ micros }} as bigint)) {%- endmacro %}

{# What a clock in the named zone shows at a UTC timestamp. #}
{% macro in_zone(timestamp, zone) %}{{ return(adapter.dispatch('in_zone', 'braze_currents')(timestamp, zone)) }}{% endmacro %}
{% macro default__in_zone(timestamp, zone) -%} ((({{ timestamp }}) at time zone 'UTC') at time zone {{ braze_currents.text(zone) }}) {%- endmacro %}
