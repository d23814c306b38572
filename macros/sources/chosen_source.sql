{# Where events come from: {kind: avro, locations}, or {kind: tables or demo, database, schema}. #}
{% macro chosen_source() %}
    {% set path = var('currents_path', none) or env_var('CURRENTS_PATH', '') %}
    {% set schema = braze_currents.setting('currents_schema') %}
    {% set locations = [path] if path is string else path %}
    {% if path and schema %}
        {% do braze_currents.stop('Both a path and currents_schema are set. Keep one source.') %}
    {% elif schema %}
        {{ return({'kind': 'tables', 'database': braze_currents.setting('currents_database') or target.database, 'schema': schema}) }}
    {% elif path %}
        {% if not braze_currents.is_text_list(locations) or '' in locations %}
            {% do braze_currents.stop('currents_path must be a folder, a bucket URL or a list of them.') %}
        {% endif %}
        {% for location in locations if '://' in location and modules.re.search('\\?|://[^/]*:.*@', location) %}
            {% do braze_currents.stop('The bucket URL holds a password or a query string, which would reach the logs. Give credentials in the environment.') %}
        {% endfor %}
        {{ return({'kind': 'avro', 'locations': locations}) }}
    {% elif braze_currents.demo_seeds() %}
        {% set seed = graph.nodes['seed.braze_currents.' ~ braze_currents.demo_seeds()[0]] %}
        {{ return({'kind': 'demo', 'database': seed.database, 'schema': seed.schema}) }}
    {% endif %}
    {% do braze_currents.stop('No source is set. Set CURRENTS_PATH (or the var currents_path) to a Currents export, or the var currents_schema to raw tables.') %}
{% endmacro %}


{# The seeds that stand in for raw tables when this repository's default target has no source. #}
{% macro demo_seeds() %}
    {% set has_source = var('currents_path', none) or env_var('CURRENTS_PATH', '') or var('currents_schema', none) %}
    {{ return([] if has_source or target.profile_name != 'braze_currents' or target.name != 'local' else [
        'users_behaviors_app_firstsession', 'users_behaviors_app_sessionstart', 'users_behaviors_app_sessionend',
        'users_behaviors_purchase', 'users_behaviors_customevent', 'users_messages_email_send',
        'users_messages_email_open', 'users_userorphan',
    ]) }}
{% endmacro %}


{# The demo and real events never share a database. This is also the pre-hook of the demo's seeds. #}
{% macro keep_demo_apart(is_demo) %}
    {% set build = execute and braze_currents.previous_build() %}
    {% if build and is_demo and build.source_kind != 'demo' %}
        {% do braze_currents.stop('This database holds real events and no source is set, so the demo is refused. Set CURRENTS_PATH or currents_schema.') %}
    {% elif build and not is_demo and build.source_kind == 'demo' %}
        {% do braze_currents.stop('This database holds the demo, so real events are refused. Set CURRENTS_DB to another file.') %}
    {% endif %}
{% endmacro %}
