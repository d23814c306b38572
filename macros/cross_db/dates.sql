{% macro add_days(day, days) %}{{ return(adapter.dispatch('add_days', 'braze_currents')(day, days)) }}{% endmacro %}
{% macro default__add_days(day, days) -%} ({{ day }} + {{ days }}) {%- endmacro %}

{% macro days_between(earlier, later) %}{{ return(adapter.dispatch('days_between', 'braze_currents')(earlier, later)) }}{% endmacro %}
{% macro default__days_between(earlier, later) -%} cast({{ later }} - {{ earlier }} as integer) {%- endmacro %}

{% macro monday_of(day) %}{{ return(adapter.dispatch('monday_of', 'braze_currents')(day)) }}{% endmacro %}
{% macro default__monday_of(day) -%} cast(date_trunc('week', cast({{ day }} as timestamp)) as date) {%- endmacro %}

{# A query for `day`: each date from `first` to before `end`. #}
{% macro day_range(first, end) %}{{ return(adapter.dispatch('day_range', 'braze_currents')(first, end)) }}{% endmacro %}
{% macro default__day_range(first, end) -%}
    select {{ first }} + cast(steps.step as integer) as day from generate_series(0, {{ end }} - {{ first }} - 1) as steps (step)
{%- endmacro %}

{% macro to_micros(timestamp) %}{{ return(adapter.dispatch('to_micros', 'braze_currents')(timestamp)) }}{% endmacro %}
{% macro default__to_micros(timestamp) -%} epoch_us({{ timestamp }}) {%- endmacro %}
{% macro postgres__to_micros(timestamp) -%} cast(extract(epoch from {{ timestamp }}) * 1000000 as bigint) {%- endmacro %}

{% macro from_micros(micros) %}{{ return(adapter.dispatch('from_micros', 'braze_currents')(micros)) }}{% endmacro %}
{% macro default__from_micros(micros) -%} make_timestamp(cast({{ micros }} as bigint)) {%- endmacro %}
{% macro postgres__from_micros(micros) -%} (timestamp '1970-01-01' + cast({{ micros }} as bigint) * interval '1 microsecond') {%- endmacro %}
