{# The date of a UTC timestamp in `reporting_timezone`. #}
{% macro local_date(timestamp) -%}
    {%- set zone = braze_currents.setting('reporting_timezone') -%}
    {#- Postgres reads a bare name such as CET as an offset with no summer time, so only Area/City names will do. -#}
    {%- if execute and zone != 'UTC' and not (zone is string and '/' in zone and zone in modules.pytz.all_timezones) -%}
        {%- do braze_currents.stop("reporting_timezone must be UTC or a name from the tz database, such as America/New_York, not '" ~ zone ~ "'.") -%}
    {%- endif -%}
    cast({{ timestamp if zone == 'UTC' else braze_currents.in_zone(timestamp, zone) }} as date)
{%- endmacro %}


{% macro hours_between(earlier, later) -%}
    cast({{ braze_currents.to_micros(later) }} - {{ braze_currents.to_micros(earlier) }} as {{ braze_currents.type_double() }}) / 3600000000
{%- endmacro %}
