{# The value of a setting. Every default is here; check_settings() has made sure of the types. #}
{% macro setting(name) %}
    {% set defaults = {
        'reporting_currency': 'USD',
        'include_pii': false,
        'max_feed_lag_hours': 24,
        'braze_block_batch_events': 6000000,
        'braze_small_events': 200000,
        'reporting_timezone': 'UTC',
        'attribution_window_hours': 168,
        'confirm_erasure_lines': [],
        'late_history_share': 0.1,
        'audit_history': false,
        'braze_shown_fields': [],
        'braze_conversion_events': [],
        'apply_merge_candidates': false,
        'merge_identified_users': false,
    } %}
    {% do defaults.update(braze_currents.threshold_defaults()) %}
    {% set value = var(name, none) %}
    {{ return(defaults.get(name) if value is none else value) }}
{% endmacro %}


{# A setting that holds a date or a time, as a naive UTC datetime, or none. #}
{% macro time_setting(name) %}
    {% set value = var(name, none) %}
    {% if name == 'as_of' and value is none %}
        {% set value = env_var('CURRENTS_AS_OF', '') if execute else none %}
    {% endif %}
    {% if value is none or value == '' %}
        {{ return(none) }}
    {% endif %}
    {% set datetime = modules.datetime.datetime %}
    {% set clock = '([T ]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?(Z|[+-]([01]\\d|2[0-3]):?[0-5]\\d)?)?' %}
    {% set parts = modules.re.fullmatch('([12]\\d{3})-(0[1-9]|1[0-2])-([0-3]\\d)' ~ clock, value | string | trim) %}
    {% set day = parts and datetime(parts[1] | int, parts[2] | int, 1) + modules.datetime.timedelta(parts[3] | int - 1) %}
    {% if not parts or day.month != parts[2] | int %}
        {% do braze_currents.stop(name ~ " must be a date or a UTC time, such as 2025-03-05 or '2025-03-05 00:30:00', not '" ~ value ~ "'.") %}
    {% endif %}
    {% set time = datetime.fromisoformat(parts[0]) %}
    {{ return((time - time.utcoffset() if time.tzinfo else time).replace(tzinfo=none, microsecond=0)) }}
{% endmacro %}


{% macro date_setting(name) %}
    {% set time = braze_currents.time_setting(name) %}
    {{ return(time.date() if time else none) }}
{% endmacro %}


{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('braze_currents: ' ~ message) %}
{% endmacro %}
