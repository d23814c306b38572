{# Null, not an error, for a share of nothing. #}
{% macro share(part, whole) -%}
    cast({{ part }} as double) / nullif(cast({{ whole }} as double), 0)
{%- endmacro %}


{# A share as text for a message. #}
{% macro percent(share) -%}
    cast(cast(100 * ({{ share }}) as decimal(4, 1)) as string) || '%'
{%- endmacro %}


{# How far the 95% Wilson interval of a rate reaches below (`side` -1) or above (1) it. Sound even at rates of 0 and 1. #}
{% macro wilson_margin(rate, size, side) -%}
    abs(({{ rate }} * {{ size }} + 1.9208 + ({{ side }}) * 1.96 * sqrt({{ size }} * {{ rate }} * (1 - {{ rate }}) + 0.9604)) / ({{ size }} + 3.8416) - {{ rate }})
{%- endmacro %}
