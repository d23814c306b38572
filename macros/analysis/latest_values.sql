{#
    A latest value is kept as text that starts with its time, so that max() finds it over any days and profiles:
    max(sortable_time(...) || country). That is three times as fast as comparing structs. Of two values set at
    one instant, the one that sorts last wins, unless `tie` is given. `milliseconds` refines the time where it agrees.
#}
{% macro sortable_time(timestamp, milliseconds=none, tie=none) -%}
    {%- set whole = 'cast(' ~ braze_currents.to_micros(timestamp) ~ ' / 1000 as bigint)' -%}
    cast(10000000000000 + {% if milliseconds -%}
        case when {{ milliseconds }} between {{ whole }} and {{ whole }} + 999 then {{ milliseconds }} else {{ whole }} end
    {%- else %}{{ whole }}{% endif %} as {{ dbt.type_string() }}){{ ' || ' ~ tie if tie }} || chr(1)
{%- endmacro %}


{# The value in such a text. #}
{% macro value_of(latest) -%}
    substr({{ latest }}, {{ dbt.position('chr(1)', latest) | trim }} + 1)
{%- endmacro %}
