{# The columns that every fact starts with. #}
{% macro fact_keys() -%}
    event_id, event_type, event_timestamp, create_timestamp, user_id, external_user_id, app_id, app_group_id
{%- endmacro %}


{# An event's remaining fields as one JSON object, less those that marts may not show. #}
{% macro shown_json() %}
    {% set shown = braze_currents.shown_fields() %}
    {% set columns = {} %}
    {% for field in braze_currents.text_fields() if shown is none or field in shown %}
        {% do columns.update({field: field}) %}
    {% endfor %}
    {{ return(braze_currents.json_pick(['fields', braze_currents.json_object(columns)], shown)) }}
{% endmacro %}
