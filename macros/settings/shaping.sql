{# The settings that shape stored rows, each as text. #}
{% macro shaping_settings() %}
    {% set settings = {
        'reporting_currency': braze_currents.setting('reporting_currency'),
        'include_pii': braze_currents.setting('include_pii') | string,
    } %}
    {% for feature in braze_currents.declared_features() %}
        {% do settings.update({'feature ' ~ feature.name: feature.definition}) %}
    {% endfor %}
    {% if braze_currents.setting('apply_merge_candidates') %}
        {% do settings.update({'merge candidates': braze_currents.setting('merge_identified_users') | string}) %}
    {% endif %}
    {{ return(settings) }}
{% endmacro %}


{# The names of those that a build changed or removed. Adding a feature, or applying merges from now on, changes no closed day. #}
{% macro changed_settings(last) %}
    {% set now = braze_currents.shaping_settings() %}
    {% set changed = [] %}
    {% for name, value in fromjson(last.settings).items() if now.get(name) != value and name != 'merge candidates' %}
        {% do changed.append(name) %}
    {% endfor %}
    {{ return(changed) }}
{% endmacro %}
