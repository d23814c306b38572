{% macro type_double() %}{{ return(adapter.dispatch('type_double', 'braze_currents')()) }}{% endmacro %}
{% macro default__type_double() -%} double precision {%- endmacro %}

{# It holds at least this many digits. BigQuery's holds more decimal places, so round a product before you cast it. #}
{% macro type_decimal(digits, places=6) %}{{ return(adapter.dispatch('type_decimal', 'braze_currents')(digits, places)) }}{% endmacro %}
{% macro default__type_decimal(digits, places) -%} decimal({{ digits }}, {{ places }}) {%- endmacro %}

{# Text as a number, boolean, date or timestamp of the given type, or null if it is not one. A decimal is `decimal(p, s)` everywhere. #}
{% macro try_cast(value, type) %}{{ return(adapter.dispatch('try_cast', 'braze_currents')(value, type)) }}{% endmacro %}
{% macro default__try_cast(value, type) -%} try_cast({{ value }} as {{ type }}) {%- endmacro %}

{# A double that was once a 32-bit float, as the shortest decimal that reads back the same. Any other stays as it is. #}
{% macro narrowed(value) %}{{ return(adapter.dispatch('narrowed', 'braze_currents')(value)) }}{% endmacro %}
{% macro default__narrowed(value) -%}
    {%- set double = braze_currents.type_double() -%}
    case when cast(cast({{ value }} as real) as {{ double }}) = {{ value }}
        then cast(cast(cast({{ value }} as real) as {{ dbt.type_string() }}) as {{ double }})
        else {{ value }}
    end
{%- endmacro %}

{# The same where there is no 32-bit float. Such a value is a whole number of steps, and a decimal within half a step reads back as it. #}
{% macro narrowed_by_rounding(value) -%}
    {%- set step = 'power(2, floor(ln(abs(' ~ value ~ ')) / ln(2)) - 23)' -%}
    case
        when abs({{ value }} / {{ step }} - round({{ value }} / {{ step }})) > 0.0000001 then {{ value }}
        {%- for digits in [6, 7, 8, 9] %}
        {%- set rounded = 'round(' ~ value ~ ', ' ~ (digits - 1) ~ ' - cast(floor(ln(abs(' ~ value ~ ')) / ln(10)) as integer))' %}
        when abs({{ rounded }} - {{ value }}) < {{ step }} / 2 then {{ rounded }}
        {%- endfor %}
        else {{ value }}
    end
{%- endmacro %}

{# An aggregate: the exact percentile, from 0 to 1, interpolated between its neighbours. #}
{% macro percentile(value, share) %}{{ return(adapter.dispatch('percentile', 'braze_currents')(value, share)) }}{% endmacro %}
{% macro default__percentile(value, share) -%} percentile_cont({{ share }}) within group (order by {{ value }}) {%- endmacro %}
