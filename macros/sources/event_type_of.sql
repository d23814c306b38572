{# The known type that a table's name spells, or none. Case, separators and a final _SHARED or _SHARED_ALL do not matter. #}
{% macro event_type_of(table_name, known_types) %}
    {% set letters = modules.re.sub('[^a-z0-9]', '', braze_currents.without_share_suffix(table_name)) %}
    {% for event_type in known_types if event_type.replace('.', '').lower() == letters %}
        {{ return(event_type) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The known type that a name spells before some last words, as in users_messages_email_send_backup, or none. #}
{% macro copied_type_of(table_name, known_types) %}
    {% set words = modules.re.findall('[a-z0-9]+', table_name.lower()) %}
    {% for count in range(words | length - 1, 1, -1) %}
        {% set event_type = braze_currents.event_type_of(words[:count] | join, known_types) %}
        {% if event_type %}
            {{ return(event_type) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro without_share_suffix(table_name) %}
    {{ return(modules.re.sub('[^a-z0-9]shared([^a-z0-9]all)?$', '', table_name.lower())) }}
{% endmacro %}
