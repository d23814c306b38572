{# The events that a declaration names: Currents types, and custom events by name. #}

{# An entry's `event`, `opens` or `closes`, as a list. #}
{% macro event_list(label, entry, key='event') %}
    {% set events = [entry[key]] if entry[key] is string else entry.get(key) %}
    {% if not events or not braze_currents.is_list(events) or events | reject('string') | list or '' in events %}
        {% do braze_currents.refuse(label, key ~ " must be a custom event's name, a Currents type such as users.behaviors.Purchase, or a list of them.") %}
    {% endif %}
    {{ return(events | list) }}
{% endmacro %}


{# A known type in the wrong case would match nothing. Unknown types are allowed, since Braze adds them. #}
{% macro check_event_types(label, events) %}
    {% set types = braze_currents.currents_types(events) %}
    {% set catalogue = types and braze_currents.built_relation(graph.nodes['seed.braze_currents.braze_event_types']) %}
    {% set known = braze_currents.fetch('select event_type from ' ~ catalogue) | map(attribute='event_type') | list if catalogue else [] %}
    {% for given in types if known and given not in known and braze_currents.event_type_of(given, known) %}
        {% do braze_currents.refuse(label, "write the event '" ~ given ~ "' as " ~ braze_currents.event_type_of(given, known) ~ '.') %}
    {% endfor %}
{% endmacro %}


{% macro currents_types(events) %}
    {% set types = [] %}
    {% for event in events | unique(case_sensitive=true) if event.startswith(('users.', 'agentconsole.')) %}
        {% do types.append(event) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}


{# True for the given Currents types and custom events. The test of the type stands alone, so that it reaches the scan. #}
{% macro is_event(events) %}
    {% set custom = 'users.behaviors.CustomEvent' %}
    {% set types = braze_currents.currents_types(events) %}
    {% set names = [] if custom in types else events | reject('in', types) | unique(case_sensitive=true) | list %}
    {% set sql = 'event_type in ' ~ braze_currents.text_list(types + ([custom] if names else [])) if events else 'false' %}
    {% if names %}
        {% set named = 'name in ' ~ braze_currents.text_list(names) %}
        {% set sql = sql ~ ' and ' ~ ("(event_type <> '" ~ custom ~ "' or " ~ named ~ ')' if types else named) %}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}


{% macro text_list(values) -%}
    ({% for value in values | sort(case_sensitive=true) %}{{ braze_currents.text(value) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
