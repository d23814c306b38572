{#
    Sorts features into `running` families, and `afresh` ones that must be aggregated again whenever they change. A family
    costs its columns times the days on which any of them changes, so what changes seldom is kept apart from daily activity.
#}
{% macro feature_families(features) %}
    {% set families = {'running': {}, 'afresh': {}} %}
    {% for feature in features %}
        {% set plan, functions = braze_currents.aggregate_plan(feature), [] %}
        {% for part in plan.parts %}
            {% do functions.append(braze_currents.running_function(part)) %}
        {% endfor %}
        {% if none not in functions and (not feature.window_days or functions | unique | list == ['sum']) %}
            {% set name = 'traits' if plan.topic == 'activity' and feature.aggregate == 'last' else plan.topic %}
            {% do families.running.setdefault(name, []).append(feature) %}
        {% else %}
            {% do families.afresh.setdefault('window_' ~ feature.window_days if feature.window_days else 'lifetime', []).append(feature) %}
        {% endif %}
    {% endfor %}
    {{ return(families) }}
{% endmacro %}
