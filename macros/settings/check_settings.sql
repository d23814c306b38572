{# Stops with the name of the first setting whose value is not of its kind. #}
{% macro check_settings() %}
    {% set kinds = {
        'true or false': ['include_pii', 'audit_history', 'apply_merge_candidates', 'merge_identified_users'],
        'a whole number above 0': ['snapshot_retention_days', 'purge_days'],
        'a number above 0': ['braze_block_batch_events', 'braze_shard_profiles', 'lock_minutes', 'max_feed_lag_hours'],
        'a share from 0 to 1': ['late_history_share'] + braze_currents.threshold_defaults() | list,
        'three capital letters, such as USD': ['reporting_currency'],
        'a list of names': ['braze_shown_fields', 'braze_conversion_events'],
        'text': ['currents_schema', 'currents_database', 'currents_loaded_at_column'] + braze_currents.input_names(),
    } %}
    {% for kind, names in kinds.items() %}
        {% for name in names %}
            {% set value = braze_currents.setting(name) %}
            {% set is_number = value is number and value is not boolean %}
            {% set fits = {
                'true or false': value is boolean,
                'a whole number above 0': value is integer and 0 < value < 100000,
                'a number above 0': is_number and 0 < value < 10000000,
                'a share from 0 to 1': is_number and 0 <= value <= 1,
                'three capital letters, such as USD': value is string and modules.re.fullmatch('[A-Z]{3}', value),
                'a list of names': braze_currents.is_text_list(value),
                'text': value is string,
            } %}
            {% if value is not none and not fits[kind] %}
                {% do braze_currents.stop(name ~ ' must be ' ~ kind ~ ', not ' ~ [value] | string | trim('[]') ~ '.') %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for name in ['as_of', 'restate_from', 'load_from', 'snapshot_start_date'] %}
        {% do braze_currents.time_setting(name) %}
    {% endfor %}
{% endmacro %}


{% macro is_text_list(value) %}
    {{ return(value is sequence and value is not string and value is not mapping and not value | reject('string') | list) }}
{% endmacro %}
