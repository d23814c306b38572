{#
    The one step that stores events and closes days, in one transaction. It only ever appends what is new, so
    --full-refresh loses nothing. The model's SQL runs once for each chunk that the source lands.
#}
{% materialization braze_store, default %}
    {% set summary = 'nothing recorded' %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% do braze_currents.begin() %}
    {{ run_hooks(pre_hooks) }}
    {% set build = braze_currents.plan_build() %}
    {% set relations = braze_currents.create_ledger(this.incorporate(type='table')) %}

    {% if not flags.EMPTY %}
        {% set store = braze_currents.open_store(relations[0], build) %}
        {% set columns = braze_currents.ledger_tables().files %}
        {% do columns.pop('build_id') %}
        {% set files = braze_currents.scratch('braze_new_files', braze_currents.no_rows(columns)) %}
        {% set mine = 'select ' ~ build.id ~ ' as build_id, * from ' %}
        {% set query = braze_currents.for_batch(sql, {'first': build.open_from}).replace(this | string, store | string) %}
        {% set store_sql = braze_currents.store_sql(store, mine ~ '(\n' ~ query ~ '\n) as deliveries') %}

        {% set typed = braze_currents.scratch('braze_typed', braze_currents.typed_inputs_layout()) %}
        {% set steps = [braze_currents.land_inputs(typed)] %}
        {% do steps.append(braze_currents.land_avro(build, store_sql, files)) if build.source.kind == 'avro' %}
        {# An engine answers with its result, or with Python, which dbt lets only a materialization's own body run. #}
        {% for step in steps if step.python %}
            {% call statement('python', language='python') %}{{ step.python }}{% endcall %}
            {% do step.update(braze_currents.python_reply()) %}
        {% endfor %}
        {% set feeds = steps[1].value if build.source.kind == 'avro' else braze_currents.land_tables(build, store_sql, files) %}

        {% do braze_currents.append(braze_currents.ledger('files'), mine ~ files) %}
        {% if build.restate_from %}
            {% do braze_currents.restate(store, braze_currents.literal(build.restate_from)) %}
        {% endif %}
        {% set summary = braze_currents.record_build(store, build, feeds, braze_currents.store_inputs(build, typed)) %}
        {% do braze_currents.close_store(build.id) %}
    {% endif %}

    {% do braze_currents.finish_model(relations[0], sql, 'OK') %}
    {{ log('Currents: ' ~ summary, info=true) }}
    {{ return({'relations': relations}) }}
{% endmaterialization %}
