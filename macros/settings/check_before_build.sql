{# Runs before any seed or model, so that a build that must be refused has written nothing. #}
{% macro check_before_build() %}
    {% do braze_currents.prepare_session() if execute %}
    {% if execute and flags.WHICH in ('build', 'run', 'seed') %}
        {% set ours = [] %}
        {% for id in selected_resources if id.startswith(('model.braze_currents.', 'seed.braze_currents.')) %}
            {% do ours.append(id) %}
        {% endfor %}
        {% if ours %}
            {% do braze_currents.check_settings() %}
            {% do braze_currents.check_declarations() %}
            {% do braze_currents.check_warehouse(braze_currents.chosen_source(), braze_currents.last_build()) %}
            {% do braze_currents.lock() %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro check_warehouse(source, last) %}
    {% if not last %}
        {{ return('') }}
    {% endif %}
    {% if last.format_version > braze_currents.format_version() %}
        {% do braze_currents.stop('This warehouse has stored format ' ~ last.format_version ~ ', and this release knows formats up to '
            ~ braze_currents.format_version() ~ '. Upgrade braze_currents.') %}
    {% elif source.kind == 'demo' and last.source_kind != 'demo' %}
        {% do braze_currents.stop('This database holds real events and no source is set, so the demo is refused. Set CURRENTS_PATH or currents_schema.') %}
    {% elif source.kind != 'demo' and last.source_kind == 'demo' %}
        {% do braze_currents.stop('This database holds the demo, so real events are refused. Set CURRENTS_DB to another file.') %}
    {% endif %}
    {% set changed = braze_currents.changed_settings(last) %}
    {% if changed and not flags.FULL_REFRESH %}
        {% do braze_currents.stop('Changed since the last build: ' ~ changed | join(', ') ~ '. One column must not mix two definitions, '
            ~ 'so change it back, or run dbt build --full-refresh. Stored events are kept.') %}
    {% elif changed %}
        {# A table that was refreshed from a view that was not would keep the old definition, and count as done. #}
        {% for id in graph.nodes if id.startswith('model.braze_currents.') and id not in selected_resources
            and graph.nodes[id].config.materialized != 'ephemeral' %}
            {% do braze_currents.stop('Changed since the last build: ' ~ changed | join(', ') ~ '. That needs a full refresh of every '
                ~ 'braze_currents model, and ' ~ graph.nodes[id].name ~ ' is not selected.') %}
        {% endfor %}
    {% endif %}
{% endmacro %}
