{# Null, not an error, for a share of nothing. #}
{% macro share(part, whole) -%}
    cast({{ part }} as {{ braze_currents.type_double() }}) / nullif(cast({{ whole }} as {{ braze_currents.type_double() }}), 0)
{%- endmacro %}


{# A sum of money that is null if any amount in it is, as one with no exchange rate is. #}
{% macro whole_sum(amount) -%}
    cast(case when count({{ amount }}) = count(*) then sum({{ amount }}) end as {{ braze_currents.type_decimal(38) }})
{%- endmacro %}


{#
    The lower (`side` -1) or upper (1) end of the 95% interval of one group's rate less another's, by Newcombe's method.
    Each group is a relation with `conversion_rate` and `customers`.
#}
{% macro lift_bound(group, other, side) -%}
    {{ group }}.conversion_rate - {{ other }}.conversion_rate + ({{ side }}) * sqrt(
        power({{ braze_currents.wilson_margin(group ~ '.conversion_rate', group ~ '.customers', side) }}, 2)
        + power({{ braze_currents.wilson_margin(other ~ '.conversion_rate', other ~ '.customers', -side) }}, 2)
    )
{%- endmacro %}


{# How far the 95% Wilson interval of a rate reaches below (`side` -1) or above (1) it. Sound even at rates of 0 and 1. #}
{% macro wilson_margin(rate, size, side) -%}
    abs(({{ rate }} * {{ size }} + 1.9208 + ({{ side }}) * 1.96 * sqrt({{ size }} * {{ rate }} * (1 - {{ rate }}) + 0.9604)) / ({{ size }} + 3.8416) - {{ rate }})
{%- endmacro %}
