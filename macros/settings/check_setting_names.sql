{# A misspelt var would be ignored. One that is very like a setting stops the build. Any other may be the host's own, and is named. #}
{% macro check_setting_names(known) %}
    {% set given = dict(invocation_args_dict.get('vars') or {}) %}
    {% for project in var.packages_for_node() %}
        {% set project_vars = project.vars.to_dict() %}
        {% do given.update(dict(project_vars, **project_vars.get('braze_currents') or {})) %}
    {% endfor %}
    {% for name in given if name not in known and name != 'braze_currents' %}
        {% set scored = [] %}
        {% for setting in known %}
            {% do scored.append((braze_currents.likeness(name, setting), setting)) %}
        {% endfor %}
        {% set likeness, nearest = scored | max %}
        {% set is_prefixed = name.lower().startswith(('braze_', 'currents_')) %}
        {% set message = 'The var ' ~ name ~ ' is not a setting of braze_currents. The nearest is ' ~ nearest ~ '.' %}
        {% if is_prefixed and likeness >= 0.8 %}
            {% do braze_currents.stop(message ~ ' Correct it, or rename it if it is your own.') %}
        {% elif is_prefixed or likeness >= 0.7 %}
            {% do log('Currents warning: ' ~ message, info=true) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# From 0 to 1: the share of their pairs of letters that two names have in common. #}
{% macro likeness(name, other) %}
    {% set pairs, others = modules.re.findall('(?=(..))', name | lower), modules.re.findall('(?=(..))', other) %}
    {{ return((pairs | select('in', others) | list + others | select('in', pairs) | list) | length / (pairs + others) | length) }}
{% endmacro %}
