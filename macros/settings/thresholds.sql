{# The shares at which the health warnings fire. Each is a var. #}
{% macro threshold_defaults() %}
    {{ return({
        'max_orphan_share': 0.03,
        'max_mixed_id_share': 0.02,
        'min_session_end_share': 0.95,
        'max_phantom_share': 0.1,
    }) }}
{% endmacro %}


{# An end often waits for the next session, so a day's share of ends is judged only this many days after it closed. #}
{% macro settling_days() %}{{ return(7) }}{% endmacro %}


{# A warning says nothing about a share of fewer rows than this. #}
{% macro fewest_to_judge() %}{{ return(200) }}{% endmacro %}
