{# The user's features, in the form of the built-in ones, each with a `definition` that changes when it does. #}
{% macro declared_features() %}
    {{ return([]) }}
{% endmacro %}


{% macro check_declarations() %}
{% endmacro %}
