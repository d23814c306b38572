{# The shares at which the health warnings fire. Each is a var. #}
{% macro threshold_defaults() %}
    {{ return({}) }}
{% endmacro %}
