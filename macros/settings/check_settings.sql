{# Stops with the name of the first setting whose value is not of its kind, or whose name is misspelt. #}
{% macro check_settings() %}
    {% set kinds = {
        'true or false': [
            'include_pii', 'audit_history', 'apply_merge_candidates', 'merge_identified_users', 'braze_second_store',
        ],
        'a whole number above 0': ['snapshot_retention_days', 'attribution_window_hours'],
        'a number above 0': ['braze_block_batch_events', 'braze_shard_profiles', 'braze_small_events', 'max_feed_lag_hours'],
        'a share from 0 to 1': ['late_history_share'] + braze_currents.threshold_defaults() | list,
        'three capital letters, such as USD': ['reporting_currency'],
        'a list of names': ['braze_shown_fields', 'braze_conversion_events'],
        'a list of line numbers': ['confirm_erasure_lines'],
        'text': ['currents_schema', 'currents_database', 'currents_loaded_at_column', 'reporting_timezone', 'braze_file_format', 'braze_upgrade_from'],
    } %}
    {% for kind, names in kinds.items() %}
        {% for name in names if var(name, none) is not none %}
            {% set value = var(name) %}
            {% set is_number = value is number and value is not boolean %}
            {% set fits = {
                'true or false': value is boolean,
                'a whole number above 0': value is integer and 0 < value < 100000,
                'a number above 0': is_number and 0 < value < 10000000,
                'a share from 0 to 1': is_number and 0 <= value <= 1,
                'three capital letters, such as USD': value is string and modules.re.fullmatch('[A-Z]{3}', value),
                'a list of names': braze_currents.is_text_list(value),
                'a list of line numbers': value is sequence and not value | reject('integer') | list,
                'text': value is string,
            } %}
            {% if not fits[kind] %}
                {% do braze_currents.stop(name ~ ' must be ' ~ kind ~ ', not ' ~ [value] | string | trim('[]') ~ '.') %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% set times = ['as_of', 'restate_from', 'first_day', 'load_from', 'snapshot_start_date'] %}
    {% for name in times %}
        {% do braze_currents.time_setting(name) %}
    {% endfor %}
    {% do braze_currents.check_setting_names(kinds.values() | sum(start=times + braze_currents.input_names() + [
        'currents_path', 'currents_tables', 'currents_table_prefix', 'currents_ignored_tables',
        'braze_features', 'braze_fields', 'braze_rules', 'braze_semantic_layer', 'braze_time_spine',
    ])) %}
{% endmacro %}


{% macro is_text_list(value) %}
    {{ return(value is sequence and value is not string and value is not mapping and not value | reject('string') | list) }}
{% endmacro %}
