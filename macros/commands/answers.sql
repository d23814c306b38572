{# What the `currents` commands ask through `dbt run-operation`. Each macro answers with a line of JSON in the debug log. #}

{% macro answer(value) %}{% do log('Currents answer: ' ~ tojson(value)) %}{% endmacro %}


{# Where this target keeps the marts and the record. #}
{% macro describe_warehouse() %}
    {% set runs = braze_currents.own_relation('stg_braze_runs') %}
    {% set models = [] %}
    {% for node in graph.nodes.values() if node.resource_type == 'model' and (node.package_name == 'braze_currents' or node.config.meta.declaration) %}
        {% do models.append([node.schema, node.alias]) %}
    {% endfor %}
    {% do braze_currents.answer({
        'catalog': runs.database,
        'marts_schema': braze_currents.own_relation('rpt_braze_days').schema,
        'internal_schema': runs.schema,
        'runs': runs | string,
        'models': models,
    }) %}
{% endmacro %}


{# Checks the settings, makes the inbox if there is none, and says what `currents load` is to put in it. #}
{% macro plan_load() %}
    {% if target.type != 'postgres' and not braze_currents.is_spark_session() %}
        {% do braze_currents.stop('`currents load` fills Postgres, and Spark through `method: session`. On this target, use the loader that the warehouse has or '
            ~ 'an external table, and set currents_schema. See docs/warehouses.md.') %}
    {% endif %}
    {% do braze_currents.check_settings() %}
    {% set source = braze_currents.chosen_source() %}
    {% set store = braze_currents.own_relation('stg_braze_event_store') %}
    {% do braze_currents.check_no_other_store(store) if target.profile_name == 'braze_currents' and not load_cached_relation(braze_currents.inbox('rows')) %}
    {% set inputs = [] %}
    {% for name in braze_currents.input_names() if braze_currents.input_var(name).path %}
        {% do inputs.append({'input': name, 'path': braze_currents.input_var(name).path}) %}
    {% endfor %}
    {% set as_of, load_from = braze_currents.time_setting('as_of'), braze_currents.time_setting('load_from') %}
    {% do braze_currents.create_inbox() %}
    {% do braze_currents.answer({
        'catalog': store.database,
        'schema': store.schema,
        'locations': source.locations or [],
        'inputs': inputs,
        'as_of': as_of and as_of | string,
        'load_from': load_from and load_from | string,
        'named_fields': braze_currents.landed_fields(),
        'blank_sql': braze_currents.blank_waiting_sql(braze_currents.own_relation('stg_braze_erased_profiles')),
    }) %}
{% endmacro %}
