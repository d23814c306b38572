{# Braze writes an empty string for some missing values, and [REDACTED] for those that a customer withholds. #}
{% macro clean_text(value) -%}
    {{ braze_currents.bytewise("case when " ~ value ~ " not in ('', '[REDACTED]') then " ~ value ~ " end") }}
{%- endmacro %}


{# Text as a finite double. A value that was once a 32-bit float becomes the shortest decimal that reads back the same. #}
{% macro clean_float(value) -%}
    {%- set wide = braze_currents.try_cast(value, braze_currents.type_double()) -%}
    case when abs({{ wide }}) < 1e-30 then 0 when abs({{ wide }}) < 1e12 then {{ braze_currents.narrowed(wide) }} end
{%- endmacro %}


{# Text of Unix seconds as a timestamp. Years off is a wrong device clock, and is kept. Past 2200 is not a time in seconds. #}
{% macro clean_time(value) -%}
    {%- set seconds = braze_currents.try_cast(value, braze_currents.type_double()) -%}
    case when {{ seconds }} >= 1 and {{ seconds }} < 7258118400 then {{ braze_currents.from_micros('floor(' ~ seconds ~ ') * 1000000') }} end
{%- endmacro %}
