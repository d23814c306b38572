{# The settings that shape stored rows, each as text. #}
{% macro shaping_settings(with_features=false) %}
    {% set settings = {
        'reporting_currency': braze_currents.setting('reporting_currency') | string,
        'include_pii': braze_currents.setting('include_pii') | string,
        'exported': local_md5([braze_currents.setting('braze_shown_fields'), braze_currents.setting('braze_conversion_events')] | string),
    } %}
    {% for name, definition in (braze_currents.declared_definitions().items() if with_features else []) %}
        {% do settings.update({'feature ' ~ name: definition}) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}


{# The names of those in the JSON `earlier` that are now changed or removed, and would mix two definitions in one column. #}
{% macro changed_settings(earlier, now) %}
    {% set changed = [] %}
    {% for name, value in fromjson(earlier).items() if now.get(name) != value and (name in now or name.startswith('feature ')) and name != 'exported' %}
        {% do changed.append(name) %}
    {% endfor %}
    {{ return(changed) }}
{% endmacro %}


{# Whether a table's closed days must be computed again: its settings have changed, and a full refresh has recorded the new ones. #}
{% macro accepts_new_settings(done, settings, build) %}
    {% set changed = braze_currents.changed_settings(done.settings, settings) %}
    {% set recorded = fromjson(build.settings) %}
    {% for name in changed if recorded.get(name) != settings.get(name) %}
        {% do braze_currents.refuse_changed_settings(changed) %}
    {% endfor %}
    {{ return(changed | length > 0) }}
{% endmacro %}


{% macro refuse_changed_settings(changed, more='') %}
    {% do braze_currents.stop('Changed since the last build: ' ~ changed | join(', ') ~ '. One column must not mix two definitions, so change it back, '
        ~ 'or run dbt build --full-refresh -s package:braze_currents. Stored events are kept.' ~ more) %}
{% endmacro %}


{# Whether the export's streams now show other fields or events than at an earlier build. #}
{% macro changes_exported_rows(build) %}
    {% set earlier, now = fromjson(build.settings or '{}'), braze_currents.shaping_settings() %}
    {{ return(earlier.get('exported', now.exported) != now.exported or earlier.get('include_pii', now.include_pii) != now.include_pii) }}
{% endmacro %}
