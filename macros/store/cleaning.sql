{# Braze writes an empty string for some missing values, and [REDACTED] for those that a customer withholds. #}
{% macro clean_text(value) -%}
    case when {{ value }} not in ('', '[REDACTED]') then {{ value }} end
{%- endmacro %}


{# Text as a finite double. A value that was once a 32-bit float becomes the shortest decimal that reads back the same. #}
{% macro clean_float(value) -%}
    {%- set wide = 'try_cast(' ~ value ~ ' as double)' -%}
    case when abs({{ wide }}) < 1e12 then
        case when cast(cast({{ wide }} as float) as double) = {{ wide }}
            then cast(cast(cast({{ wide }} as float) as string) as double)
            else {{ wide }}
        end
    end
{%- endmacro %}


{# Text of Unix seconds as a timestamp. Years off is a wrong device clock, and is kept. Past 2200 is not a time in seconds. #}
{% macro clean_time(value) -%}
    {%- set seconds = 'try_cast(' ~ value ~ ' as double)' -%}
    case when {{ seconds }} >= 1 and {{ seconds }} < 7258118400 then {{ braze_currents.from_micros('floor(' ~ seconds ~ ') * 1000000') }} end
{%- endmacro %}


{% macro max_json_bytes() %}{{ return(8 * 2**20) }}{% endmacro %}


{% macro order_names() -%}
    ('ecommerce.order_placed', 'ecommerce.order_refunded', 'ecommerce.order_cancelled')
{%- endmacro %}
