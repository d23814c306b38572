{% macro hours_between(earlier, later) -%}
    cast({{ braze_currents.to_micros(later) }} - {{ braze_currents.to_micros(earlier) }} as double) / 3600000000
{%- endmacro %}


{# True for the event that puts a message before someone: a send, or an impression on a channel that has no send. #}
{% macro is_exposure(channel, action) -%}
    ({{ action }} = 'send' or ({{ action }} = 'impression' and {{ channel }} in ('inappmessage', 'banner', 'featureflag')))
{%- endmacro %}
