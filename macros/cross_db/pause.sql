{# Waits, as Jinja cannot. #}
{% macro pause(milliseconds) %}{% do adapter.execute('select ' ~ adapter.dispatch('pause', 'braze_currents')(milliseconds)) %}{% endmacro %}
{% macro default__pause(milliseconds) %}sleep_ms({{ milliseconds }}){% endmacro %}
{% macro postgres__pause(milliseconds) %}pg_sleep({{ milliseconds / 1000 }}){% endmacro %}
