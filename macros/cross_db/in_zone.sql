{# What a clock in the named zone shows at a UTC timestamp. #}
{% macro in_zone(timestamp, zone) %}{{ return(adapter.dispatch('in_zone', 'braze_currents')(timestamp, zone)) }}{% endmacro %}

{% macro default__in_zone(timestamp, zone) -%}
    ((({{ timestamp }}) at time zone 'UTC') at time zone {{ braze_currents.text(zone) }})
{%- endmacro %}
